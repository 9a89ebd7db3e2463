"""Notices on their way out: connections, the outbox, the commit before each send, and timers."""

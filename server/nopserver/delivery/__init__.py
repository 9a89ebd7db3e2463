"""Notices on their way out: connections, the outbox, commit-then-send, timers and the backlog."""

"""The review of a finished match: each seat's chance through it, its mistakes, and its luck."""

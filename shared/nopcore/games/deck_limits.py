"""How large a deck may be. The largest one still fits in one message, and in a match record."""

FILE_BYTES = 1 << 20
UNPACKED_BYTES = 4 << 20
CARDS = 1000
NAME_CHARS = 40

"""The limits that both ends know. docs/hosting.md lists them with the server's own."""

REQUEST_BYTES = 4096
REPLY_BYTES = 4 << 20
NESTING = 16
NAME_CHARS = 20
TABLE_NAME_CHARS = 30
CHAT_CHARS = 300

PING_SECONDS = 4.0
"""A client that has sent nothing, or heard nothing, for this long sends a ping."""
SILENCE_SECONDS = 15.0
"""Either end gives up on a connection that has been silent for this long."""

ROUTING_ID_BYTES = 16
"""The least that a client's random routing id may have, so that nobody can guess it."""

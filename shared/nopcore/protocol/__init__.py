"""What crosses the wire. docs/protocol.md describes it for those who write a client."""

VERSION = 1
DEFAULT_PORT = 5555

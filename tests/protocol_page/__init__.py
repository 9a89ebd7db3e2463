"""The generated parts of docs/protocol.md. `scripts/protocol` writes them anew."""

"""What the server, the clients and the lab share: rules, decks, bots, records and messages."""

__version__ = "1.1.0"

"""Reads decks from CSV and Excel files, checks them, and writes them back."""

"""Reads decks from CSV, Excel and LibreOffice files, checks them, and writes them back."""

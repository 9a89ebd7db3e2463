"""Stepping through a finished match."""

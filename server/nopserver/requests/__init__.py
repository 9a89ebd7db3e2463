"""Requests on their way in: who may ask, what it costs, and what each command does."""

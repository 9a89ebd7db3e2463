"""Screens that are painted whole, and the popups over any screen: a choice, a page, a question."""

"""The screens of a visit, from the lobby to the result."""

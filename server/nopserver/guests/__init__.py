"""Doors for guests who have no `nopclient`: each is a process that the server supervises."""

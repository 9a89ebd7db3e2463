"""The SSH door: a process beside the server, which runs one `nopclient` for each guest.

Being apart, it cannot hold up a table, and it can still tidy the guests' terminals when the server
is killed. The server itself imports nothing from this folder.
"""

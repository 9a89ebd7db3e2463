"""The `nopadmin` command: a client of the server, for whoever can read its data folder."""

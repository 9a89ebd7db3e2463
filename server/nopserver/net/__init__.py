"""Sockets: the ROUTER that players talk to, the watch on its connections, and the UDP beacon."""

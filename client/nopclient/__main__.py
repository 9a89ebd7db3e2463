"""Runs the client as `python -m nopclient`."""

from nopclient.cli import main

main(prog_name="nopclient")

"""`python -m nopserver.admin` is `nopadmin`."""

from nopserver.admin.cli import main

main(prog_name="nopadmin")

"""Runs the lab as `python -m noplab`."""

from noplab.cli import main

if __name__ == "__main__":
    main(prog_name="noplab")

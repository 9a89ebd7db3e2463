"""`python -m nopserver`, which is how `nopclient solo` starts it."""

from nopserver.cli import main

if __name__ == "__main__":
    main(prog_name="nopserver")

"""Starts the client, as `nopclient` or `python -m nopclient`."""

import gc

from nopcore.startup import importing

YOUNG_OBJECTS = 50_000
"""With the default of 700, the first screen is searched for garbage many times as it is built."""


def main() -> None:
    gc.set_threshold(YOUNG_OBJECTS)
    with importing():
        from nopclient import cli

    cli.main(prog_name="nopclient")


if __name__ == "__main__":
    main()

"""Starts the client, as `nopclient` or `python -m nopclient`."""

import gc

YOUNG_OBJECTS = 50_000
"""With the default of 700, an eighth of the start goes on searching new modules for garbage."""


def main() -> None:
    gc.set_threshold(YOUNG_OBJECTS)
    from nopclient import cli

    cli.main(prog_name="nopclient")


if __name__ == "__main__":
    main()

"""Starts the server, as `nopserver`, or as `python -m nopserver` for `nopclient solo`."""

from nopcore.startup import importing


def main() -> None:
    with importing():
        from nopserver import cli

    cli.main(prog_name="nopserver")


if __name__ == "__main__":
    main()

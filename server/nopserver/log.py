"""The host's log. It holds no hand, seed, key, code or password."""

import logging
import traceback

from nopserver.damage import is_damage

log = logging.getLogger("nopserver")


def log_to_standard_error() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    log.setLevel(logging.INFO)


def log_bug(what: str, error: Exception) -> None:
    """Where it failed, but not the exception's text, which might spell out a hand."""
    if is_damage(error):
        log.error("%s: the database is damaged. Stop the server and restore a backup.", what)
        return
    frames = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    log.error("%s: %s\n%s", what, type(error).__name__, frames)

"""What may be the name of a player or a table. The client asks first, and the server decides."""

import re

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol import limits
from nopcore.text import N_, clean, fold

_BOT = re.compile(r"bot \d+")


def bot_name(number: int) -> str:
    return f"Bot {number}"


def player_name(typed: str) -> str:
    """The name as others will see it.

    >>> player_name("  Zoë\\t李 ")
    'Zoë 李'
    """
    name = _checked(typed, limits.NAME_CHARS, ErrorCode.NAME)
    if _BOT.fullmatch(fold(name)):
        raise NopError(N_("That name is kept for bots. Choose another."), code=ErrorCode.NAME)
    return name


def table_name(typed: str) -> str:
    return _checked(typed, limits.TABLE_NAME_CHARS, ErrorCode.TABLE)


def _checked(typed: str, most: int, code: ErrorCode) -> str:
    name = clean(typed)
    if not 0 < len(name) <= most:
        raise NopError(N_("Choose a name of 1 to {most} characters."), code=code, most=most)
    return name

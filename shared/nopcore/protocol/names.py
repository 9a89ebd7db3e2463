"""What may be the name of a player or a table.

`player_name` and `table_name` take every name that any release has taken, so that its owner can
still ask for a seat. A name that is new to a server must also pass the checks on how it looks.
"""

import re
import unicodedata

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol import limits
from nopcore.protocol.lookalikes import BLANK, UNSEEN, mixes_scripts, skeleton
from nopcore.text import N_, fold, without_joiners

SERVER_NAME = "[server]"
"""The speaker of the server's own lines, for a 1.0.0 client. It is short, to fit that chat."""
_BOT = re.compile(r"bot \d+")
_BOT_SKELETON = re.compile(r"(?i:bot) [\dlO]+")
_CHOSEN_SHAPE = r"(?<=[\p{Emoji}\p{Han}\p{Mongolian}&&\P{M}])\p{Variation_Selector}"
_HIDDEN = rf"(?V1)(?!{_CHOSEN_SHAPE}){UNSEEN}|[{BLANK}\p{{Co}}\p{{Cn}}]"
_STRAY_MARKS = r"(?:^| )\p{M}|\p{Mn}{5}|(\p{Mn})\1"


def bot_name(number: int) -> str:
    return f"Bot {number}"


def player_name(typed: str) -> str:
    """The name as others will see it.

    >>> player_name("  Zoë\\t李 ")
    'Zoë 李'
    """
    name = _sized(typed, limits.NAME_CHARS, ErrorCode.NAME)
    if _BOT.fullmatch(fold(name)):
        raise _kept_for_bots()
    return name


def new_player_name(typed: str) -> str:
    name = _legible(player_name(typed), ErrorCode.NAME)
    if _BOT_SKELETON.fullmatch(skeleton(name)):
        raise _kept_for_bots()
    if skeleton(fold(name)) == skeleton(SERVER_NAME):
        raise NopError(N_("That name is kept for the server. Choose another."), code=ErrorCode.NAME)
    return name


def table_name(typed: str) -> str:
    return _sized(typed, limits.TABLE_NAME_CHARS, ErrorCode.TABLE)


def new_table_name(typed: str) -> str:
    return _legible(table_name(typed), ErrorCode.TABLE)


def _sized(typed: str, most: int, code: ErrorCode) -> str:
    name = without_joiners(typed)
    if not 0 < len(name) <= most:
        raise NopError(N_("Choose a name of 1 to {most} characters."), code=code, most=most)
    return name


def _legible(name: str, code: ErrorCode) -> str:
    if name.isascii():
        return name
    import regex

    if hidden := regex.search(_HIDDEN, name):
        raise NopError(
            N_("That name has a character that cannot be seen ({character}). Type it again."),
            code=code,
            character=f"U+{ord(hidden[0]):04X}",
        )
    if regex.search(_STRAY_MARKS, unicodedata.normalize("NFD", name)):
        raise NopError(
            N_("That name has accents that are piled up, or on no letter. Choose another."),
            code=code,
        )
    for word in regex.findall(r"[\p{L}\p{M}]+", name):
        if mixes_scripts(word):
            raise NopError(
                N_("'{word}' mixes alphabets. Write each word of a name in one."),
                code=code,
                word=word,
            )
    return name


def _kept_for_bots() -> NopError:
    return NopError(N_("That name is kept for bots. Choose another."), code=ErrorCode.NAME)

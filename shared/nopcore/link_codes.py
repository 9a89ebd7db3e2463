"""The codes that link a device to a player, as they are made, shown and read."""

import re
from collections.abc import Callable

from nopcore.errors import ErrorCode, NopError
from nopcore.text import N_

LINK_CODE_CHARS = 9
LINK_CODE_SECONDS = 600
"""How long a code lasts that a player has asked for. The code of a door's guest lasts for good."""
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
"""With no I, O, 0 or 1, which are misread. There are 32, so every byte picks one evenly."""


def new_code(random_bytes: Callable[[int], bytes]) -> str:
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in random_bytes(LINK_CODE_CHARS))


def spelled_code(code: str) -> str:
    """A code as it is shown.

    >>> spelled_code("K7QM2XRD4")
    'K7Q-M2X-RD4'
    """
    return "-".join(re.findall(".{1,3}", code))


def bare_code(typed: str) -> str:
    """A code as it is compared, however it was typed.

    >>> bare_code(" k7q m2x-rd4 ")
    'K7QM2XRD4'
    """
    return re.sub(r"[\W_]", "", typed[:100]).upper()


def require_code(typed: str) -> str:
    if not (code := bare_code(typed)):
        raise NopError(N_("Type the code first."), code=ErrorCode.LINK)
    return code

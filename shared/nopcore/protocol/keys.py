"""CURVE keys as people see them: base32, which survives a shell where Z85 does not."""

import base64

from nopcore.errors import Malformed
from nopcore.text import N_

KEY_BYTES = 32


def spell_key(key: bytes) -> str:
    return base64.b32encode(key).decode().rstrip("=").lower()


def read_key(text: str) -> bytes:
    """The key that `spell_key` wrote.

    >>> read_key(spell_key(bytes(range(32))).upper()) == bytes(range(32))
    True
    """
    try:
        key = base64.b32decode(text.strip() + "====", casefold=True)
    except ValueError:
        key = b""
    if len(key) != KEY_BYTES:
        raise Malformed(N_("That is not a key: a key is 52 letters and digits. Copy it again."))
    return key

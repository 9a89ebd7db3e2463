"""Cleans and compares text from outside, and marks and fills sentences for translation."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

_UNPRINTABLE = {"Cc", "Cf", "Cs"}
_MOST_MARKS = 8
"""On one letter. No script needs more; they would spill over other lines, and are slow to sort."""
_FIELD = re.compile(r"\{(\w+)\}")


def N_(sentence: str) -> str:
    """Mark a sentence for the catalogue. The client translates it when it is shown."""
    return sentence


def clean(text: str) -> str:
    r"""One line of text that no terminal will act on.

    >>> clean("  Zo\u0065\u0308\n\x1b[2J \u202e")
    'Zoë [2J'
    >>> len(clean("x" + "\u0316" * 1000))
    9
    """
    if not text.isascii() or not text.isprintable():
        text = "".join(_printable(text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _printable(text: str) -> Iterator[str]:
    marks = 0
    for character in text:
        category = unicodedata.category(character)
        if character.isspace() or category not in _UNPRINTABLE:
            marks = marks + 1 if category[0] == "M" else 0
            if marks <= _MOST_MARKS:
                yield character


def clean_all(raw: object) -> object:
    """`clean` every string in decoded JSON or msgpack."""
    if isinstance(raw, str):
        return clean(raw)
    if isinstance(raw, list):
        return [clean_all(item) for item in raw]
    if isinstance(raw, dict):
        return {clean_all(key): clean_all(value) for key, value in raw.items()}
    return raw


def fold(name: str) -> str:
    """The form in which two names are compared.

    >>> fold("ＡＮＮＡ") == fold("anna")
    True
    """
    return unicodedata.normalize("NFKC", name).casefold()


def fill(template: str, values: Mapping[str, object]) -> str:
    """Fill in `{fields}`. Unlike `str.format`, this is safe on a template from the network.

    >>> fill("{name} is {age:>999}", {"name": "{age}"})
    '{age} is {age:>999}'
    """
    return _FIELD.sub(lambda field: str(values.get(field[1], field[0])), template)

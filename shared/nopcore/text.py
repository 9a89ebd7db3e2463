"""Cleans and compares text from outside, and marks and fills sentences for translation."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

_UNPRINTABLE = {"Cc", "Cf", "Cs"}
_MOST_MARKS = 8
"""On one letter. No script needs more; they would spill over other lines, and are slow to sort."""
JOINERS = ("\u200c", "\u200d")
"""The zero-width non-joiner and joiner, which spell words in some scripts, and many emoji."""
_NO_JOINERS = dict.fromkeys(map(ord, JOINERS))
_JOINING = (
    # Two emoji made one.
    r"(?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?)\u200d\p{Extended_Pictographic}",
    # Letters that would otherwise run together, as in Persian.
    r"(?<=[\p{jt=D}\p{jt=L}]\p{Mn}*).\p{Mn}*[\p{jt=D}\p{jt=R}]",
    # Beside the virama between two consonants, as in Hindi, Sinhala and Bengali.
    r"(?<=\p{L}\p{M}*\p{ccc=Virama}).\p{L}",
    r"(?<=\p{L})\u200d\p{ccc=Virama}\p{L}",
)
_IDLE_JOINER = rf"(?=[\u200c\u200d])(?!{'|'.join(_JOINING)})."
_FIELD = re.compile(r"\{(\w+)\}")


def N_(sentence: str) -> str:
    """Mark a sentence for the catalogue. The client translates it when it is shown."""
    return sentence


def clean(text: str) -> str:
    r"""One line of text that no terminal will act on. Cleaning it again changes nothing.

    A joiner stays only where it joins something.

    >>> clean("  Zo\u0065\u0308\n\x1b[2J \u202e")
    'Zoë [2J'
    >>> len(clean("x" + "\u0316" * 1000))
    9
    >>> len(clean("👩\u200d🚀")), len(clean("a\u200db"))
    (3, 2)
    """
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    # Normalising can split one mark into two, and dropping a joiner can let two characters merge.
    while True:
        cleaned = unicodedata.normalize("NFC", " ".join("".join(_printable(text)).split()))
        cleaned = _without_idle_joiners(cleaned)
        if cleaned == text:
            return text
        text = cleaned


def without_joiners(text: str) -> str:
    """`clean`, as release 1.0.0 does it: for text that every client must read the same."""
    return clean(text.translate(_NO_JOINERS))


def _printable(text: str) -> Iterator[str]:
    marks = 0
    for character in text:
        category = unicodedata.category(character)
        if character in JOINERS:
            yield character
        elif character.isspace() or category not in _UNPRINTABLE:
            marks = marks + 1 if category[0] == "M" else 0
            if marks <= _MOST_MARKS:
                yield character


def _without_idle_joiners(text: str) -> str:
    if not any(joiner in text for joiner in JOINERS):
        return text
    import regex  # Slow to load, and seldom needed.

    return regex.sub(_IDLE_JOINER, "", text)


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
    """The form by which a name is found. Key files are named by it, so it must not change.

    >>> fold("ＡＮＮＡ") == fold("anna")
    True
    """
    return unicodedata.normalize("NFKC", name.translate(_NO_JOINERS)).casefold()


def fill(template: str, values: Mapping[str, object]) -> str:
    """Fill in `{fields}`. Unlike `str.format`, this is safe on a template from the network.

    >>> fill("{name} is {age:>999}", {"name": "{age}"})
    '{age} is {age:>999}'
    """
    return _FIELD.sub(lambda field: str(values.get(field[1], field[0])), template)

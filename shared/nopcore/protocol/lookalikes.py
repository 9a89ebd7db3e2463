"""Tells which names look the same, by Unicode's security mechanisms (UTS #39).

The libraries load on first use, as a client seldom needs them.
"""

import unicodedata
from functools import cache
from importlib.resources import files

import msgspec

from nopcore.text import fold

UNSEEN = r"\p{Default_Ignorable_Code_Point}"
BLANK = r"\u2800\U0001d159"
"""The empty Braille pattern and the null notehead: symbols to Unicode, and spaces to the eye."""
_OF_ANY_SCRIPT = {"COMMON", "INHERITED"}
_WRITTEN_TOGETHER = (
    {"LATIN", "HAN", "HIRAGANA", "KATAKANA"},
    {"LATIN", "HAN", "BOPOMOFO"},
    {"LATIN", "HAN", "HANGUL"},
)


def skeleton(text: str) -> str:
    r"""A form that is the same for texts that look the same. It is not for showing.

    >>> skeleton("\u0410nna\ufe0f") == skeleton("Anna") != skeleton("Anne")
    True
    """
    if not text.isascii():
        import regex

        text = regex.sub(f"[{BLANK}]", " ", regex.sub(UNSEEN, "", text))
    plain = unicodedata.normalize("NFD", " ".join(text.split())).translate(_prototypes())
    return unicodedata.normalize("NFD", plain)


def load_tables() -> None:
    """Load the libraries now, so that a server does not stall on the first name that it gets."""
    _prototypes()
    mixes_scripts("")


def mixes_scripts(word: str) -> bool:
    r"""Whether a word has letters of scripts that no language writes together.

    >>> mixes_scripts("\u0410nna"), mixes_scripts("DJたろう")
    (True, False)
    """
    from confusable_homoglyphs.categories import unique_aliases

    # A letter that is newer than the library's table has no script there.
    scripts = unique_aliases(word) - _OF_ANY_SCRIPT - {"Unknown"}
    return len(scripts) > 1 and not any(scripts <= together for together in _WRITTEN_TOGETHER)


class NamesInUse:
    """A set of names, in which `like` finds one that a new name could be taken for.

    It may hold several that look alike, as stored names are never refused.
    """

    def __init__(self) -> None:
        self._by_look: dict[tuple[bool, str], list[str]] = {}

    def __bool__(self) -> bool:
        return bool(self._by_look)

    def add(self, name: str) -> None:
        for look in _looks(name):
            self._by_look.setdefault(look, []).append(name)

    def remove(self, name: str) -> None:
        for look in _looks(name):
            self._by_look[look].remove(name)
            if not self._by_look[look]:
                del self._by_look[look]

    def like(self, name: str) -> str | None:
        return next((self._by_look[k][0] for k in _looks(name) if k in self._by_look), None)


def _looks(name: str) -> tuple[tuple[bool, str], ...]:
    """A name's skeletons: as written, and with its case folded.

    Each is compared only with its own kind, or "Ian" would be taken for "lan", and so for "Lan".
    """
    return (False, skeleton(name)), (True, skeleton(fold(name)))


class _Partner(msgspec.Struct):
    """An entry in the library's table: `c` is a text that looks like the entry's key."""

    c: str


@cache
def _prototypes() -> dict[int, str]:
    """For each character that looks like another, the one that stands for them all.

    The library lists each pair both ways round, so that one is known by having the most partners.
    """
    table = files("confusable_homoglyphs").joinpath("confusables.json").read_bytes()
    # Its own reader keeps every character's name too. Right-to-left letters come in U+200E.
    partners = {
        text.strip("\u200e"): [other.c.strip("\u200e") for other in others]
        for text, others in msgspec.json.decode(table, type=dict[str, list[_Partner]]).items()
    }
    return {
        ord(text): max(text, *others, key=lambda one: (len(partners[one]), len(one), one))
        for text, others in partners.items()
        if len(text) == 1
    }

"""The ASCII set: one filter for the whole screen, so that no widget needs to know of it."""

import unicodedata

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_LOOKALIKES = {
    "-": "─┄┈╌╴╶–—▔",
    "=": "═━┅╍≡▬",
    "|": "║┃│┆┊╎╵╷▏▕▎▊▌▐",
    "#": "╔╗╚╝┏┓┗┛█▓■▪",
    "_": "▁▂▃▄",
    '"': "▀“”«»",
    "'": "‘’╰╯",
    ":": "▒",
    ".": "╭╮░·…",
    "^": "▲△↑▴",
    "v": "▼▽↓▾✓✔",
    "<": "←◀◄◂‹",
    ">": "→▶►▸›",
    "@": "●◉",
    "o": "○◦•□◇°",
    "*": "★☆✦✧◆♦",
    "x": "×✗✕✘",
    "~": "≈♪♫↷↻",
    "/": "╱",
    "\\": "╲",
    "+": "†‡",
}


class _Lookalikes(dict[int, str]):
    """A table for `str.translate` that keeps every character's width."""

    def __init__(self, letters_too: bool) -> None:
        super().__init__({ord(g): plain for plain, glyphs in _LOOKALIKES.items() for g in glyphs})
        self._letters_too = letters_too

    def __missing__(self, code: int) -> str:
        self[code] = plain = self._lookalike(chr(code))
        return plain

    def _lookalike(self, glyph: str) -> str:
        if glyph.isascii():
            return glyph
        if "─" <= glyph <= "╿":
            return "+"
        if "▀" <= glyph <= "▟":
            return "#"
        if not self._letters_too and unicodedata.category(glyph)[0] in "LMN":
            return glyph
        bare = unicodedata.normalize("NFKD", glyph)[0]
        return (bare if bare.isascii() else "?") * cell_len(glyph)


class AsciiGlyphs(LineFilter):
    """A filter that redraws the screen in ASCII.

    `letters_too` is for a terminal that cannot even show the letters of a name like Zoë.
    """

    def __init__(self, letters_too: bool) -> None:
        super().__init__()
        self._table = _Lookalikes(letters_too)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(self._redrawn(text), style) for text, style, _ in segments]

    def _redrawn(self, text: str) -> str:
        if "\u200d" not in text and "\ufe0f" not in text:
            return text.translate(self._table)
        # An emoji of several characters is not as wide as the sum of them.
        return "".join(
            text[start].translate(self._table) + " " * (width - cell_len(text[start]))
            for start, _end, width in split_graphemes(text)[0]
            if width
        )

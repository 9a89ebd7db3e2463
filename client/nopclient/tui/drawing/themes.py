"""The themes, and the filters that fit any screen to a terminal with few colours or none."""

from dataclasses import dataclass
from functools import cache, lru_cache

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

GROUNDS = ("background", "surface", "panel")
_BRIGHT = 8

# Each colour in the dark, light and high-contrast themes; then its stand-in among the 16 colours
# of a plain terminal, on a dark ground and on a light one. The dark grounds are nearly grey, or
# Rich would make teal of them among 256 colours.
_COLOURS = {
    "background": ("#14161a", "#f3eee2", "#000000", 0, 15),
    "surface": ("#21242b", "#fffdf7", "#000000", 0, 15),
    "panel": ("#2f333d", "#e0d8c4", "#262626", 0, 15),
    "text": ("#e9e6df", "#23252b", "#ffffff", 15, 0),
    "muted": ("#a3a9b8", "#565a66", "#e0e0e0", 7, 0),
    "faint": ("#6b7388", "#8b877c", "#a8a8a8", 8, 8),
    "accent": ("#ffcb57", "#8f4700", "#ffff00", 11, 4),
    "red": ("#ff7474", "#bf1f2b", "#ff7070", 9, 1),
    "green": ("#7fd98c", "#1b7031", "#40ff40", 10, 2),
    "yellow": ("#f2a65a", "#8a6100", "#ffb840", 3, 0),
    "blue": ("#7db4ff", "#1c55b8", "#80b8ff", 12, 4),
    "magenta": ("#d99cf5", "#8b2fa8", "#ff90ff", 13, 5),
    "cyan": ("#62d6dc", "#086b78", "#00ffff", 14, 4),
    # The players. None is the red of danger, or the accent of what is selected.
    "seat-0": ("#6cc4ff", "#0a5fa8", "#60c8ff", 12, 4),
    "seat-1": ("#b8de62", "#4a6b00", "#c0ff40", 10, 2),
    "seat-2": ("#ff92cf", "#b0206e", "#ff98d0", 13, 5),
    "seat-3": ("#ffab7a", "#a84a10", "#ffa870", 3, 1),
    "seat-4": ("#52e0bd", "#00705c", "#40ffd0", 14, 6),
    "seat-5": ("#b5a6ff", "#5b3fc4", "#c0b0ff", 7, 0),
}


@dataclass(frozen=True, eq=False)
class Palette:
    """A theme's named colours. Style sheets know each as `$ink-NAME`."""

    name: str
    dark: bool
    colours: dict[str, str]
    sixteen: dict[str, int]

    def theme(self) -> Theme:
        colours = self.colours
        return Theme(
            self.name,
            dark=self.dark,
            primary=colours["accent"],
            secondary=colours["blue"],
            accent=colours["accent"],
            warning=colours["yellow"],
            error=colours["red"],
            success=colours["green"],
            foreground=colours["text"],
            background=colours["background"],
            surface=colours["surface"],
            panel=colours["panel"],
            variables={
                **{f"ink-{name}": colour for name, colour in colours.items()},
                "text-muted": colours["muted"],
                "border-blurred": colours["faint"],
                "block-cursor-foreground": colours["background"],
                "block-cursor-background": colours["accent"],
                "scrollbar": colours["faint"],
                "scrollbar-background": colours["surface"],
            },
        )


def _palette(name: str, column: int, dark: bool) -> Palette:
    colours = {key: str(row[column]) for key, row in _COLOURS.items()}
    return Palette(
        name, dark, colours, {key: int(row[3 if dark else 4]) for key, row in _COLOURS.items()}
    )


PALETTES = {
    "dark": _palette("dark", 0, dark=True),
    "light": _palette("light", 1, dark=False),
    "high-contrast": _palette("high-contrast", 2, dark=True),
}


def seat_ink(seat: int | None) -> str:
    """A player's colour: in seat, log, chat and chart. A spectator has none."""
    return "text" if seat is None else f"seat-{seat}"


@cache
def ink_style(palette: Palette, ink: str, ground: str) -> Style:
    """The style of an ink, such as `"red bold"`, on a ground."""
    words = [palette.colours.get(word, word) for word in ("text", *ink.split(), "on", ground)]
    return Style.parse(" ".join(words))


class FewColours(LineFilter):
    """Redraws a theme in 16 colours, or in none. Left to itself, Rich would turn most to grey."""

    def __init__(self, palette: Palette, coloured: bool) -> None:
        super().__init__()
        self._palette = palette
        self._coloured = coloured
        self._restyle = lru_cache(1024)(self._restyled)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and self._restyle(style)) for text, style, _ in segments]

    def _restyled(self, style: Style) -> Style:
        ink, ground = self._nearest(style.color, "text"), self._nearest(style.bgcolor, "background")
        plain = style.without_color
        if not self._coloured:
            if ground not in GROUNDS:
                return plain + Style(reverse=not style.reverse)
            return plain + Style(dim=True) if ink in ("faint", *GROUNDS) else plain
        sixteen = self._palette.sixteen
        if sixteen[ink] == sixteen[ground]:
            ink = "faint" if ground in GROUNDS else "background"
        if sixteen[ink] < _BRIGHT:
            # Such terminals show bold as the bright colour, which turns black to grey.
            plain += Style(bold=False)
        return plain + Style.from_color(*(RichColor.from_ansi(sixteen[c]) for c in (ink, ground)))

    def _nearest(self, colour: RichColor | None, default: str) -> str:
        if colour is None or colour.is_default:
            return default
        rgb, colours = colour.get_truecolor(), self._palette.colours

        def distance(name: str) -> int:
            return sum(
                (a - b) ** 2 for a, b in zip(rgb, Color.parse(colours[name]).rgb, strict=True)
            )

        return min(colours, key=distance)

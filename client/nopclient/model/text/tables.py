"""A table's spectators and tally, in words."""

from collections.abc import Sequence

from nopclient.i18n import _, ngettext
from nopcore.protocol.replies import TableInfo

SPECTATORS_NAMED = 12
"""A server names no more. If it names fewer than it counts, someone has two windows open."""


def who_watches(names: Sequence[str], count: int) -> str:
    """Who is watching; empty if nobody is. An older server gives only the count."""
    if not names:
        return ngettext("{n} watching", "{n} watching", count) if count else ""
    listed = ", ".join(names)
    if count > len(names) >= SPECTATORS_NAMED:
        listed = _("{names} and {count} more", names=listed, count=count - len(names))
    return _("Watching: {names}", names=listed)


def few_words_on_watchers(names: Sequence[str], count: int, room: int = 30) -> str:
    """For a header: the names if they have `room`, or else the count."""
    return who_watches(names if len(", ".join(names)) <= room else (), count)


def spectator_news(before: Sequence[str], now: Sequence[str], me: str = "") -> list[str]:
    return [_("{name} is watching.", name=name) for name in now if name not in (*before, me)]


def tally_line(table: TableInfo | None, least_matches: int = 1) -> str:
    """The evening's wins; empty until someone at the table has played that many matches."""
    if table is None or all(line.played < least_matches for line in table.tally):
        return ""
    wins = ", ".join(f"{line.name} ({line.wins})" for line in table.tally)
    return _("Wins this evening: {wins}.", wins=wins)

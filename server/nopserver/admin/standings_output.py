"""A tournament's standings as text, as JSON and as CSV, and its rounds as text."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator, Sequence

import msgspec
from rich.cells import cell_len

from nopcore.protocol.tournaments import (
    FixtureInfo,
    TournamentFormat,
    TournamentListing,
    TournamentReport,
    TournamentStage,
)

_TIE_BREAKS: dict[str, str] = {
    TournamentFormat.SWISS: "Buchholz",
    TournamentFormat.ROUND_ROBIN: "Sonneborn-Berger",
    TournamentFormat.LEAGUE: "Sonneborn-Berger",
}
_FORMULA_SIGNS = ("=", "+", "-", "@")
_FORMULA_AFTER_SEPARATOR = re.compile(r'(?<=[,;])(?=[ "]*[=+@-])')


def summary(listing: TournamentListing) -> str:
    stage = listing.stage
    if listing.winner:
        stage = f"won by {listing.winner}"
    elif listing.round and listing.format != TournamentFormat.LEAGUE:
        stage += f", round {listing.round}" + (f" of {listing.rounds}" if listing.rounds else "")
    entrants = "1 entrant" if listing.entrants == 1 else f"{listing.entrants} entrants"
    return f"{listing.name}: {listing.game}, {listing.format}, {entrants}, {stage}"


def as_json(report: TournamentReport) -> str:
    listing = report.listing
    return json.dumps(
        {
            "name": listing.name,
            "game": listing.game,
            "format": listing.format,
            "stage": listing.stage,
            "finished": listing.stage == TournamentStage.FINISHED,
            "standings": msgspec.to_builtins(report.standings),
            "rounds": [list(map(msgspec.structs.asdict, tables)) for tables in report.rounds],
        }
    )


def as_csv(report: TournamentReport, semicolons: bool) -> bytes:
    """Excel takes a file for UTF-8 only if it starts with a byte order mark."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if semicolons else ",")
    head, *rows = _table(report)
    writer.writerow(head)
    for place, name, *figures in rows:
        figures = [figure.replace(".", ",") for figure in figures] if semicolons else figures
        writer.writerow([place, _as_text(name), *figures])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name, or taking it for a number or a date.

    One that expects the other separator splits a name at it, whatever the quotes.

    >>> [_as_text(name) for name in ("=1+1", "007", "Anna", "x;=1+1")]
    ["'=1+1", "'007", 'Anna', "x;'=1+1"]
    """
    name = _FORMULA_AFTER_SEPARATOR.sub("'", name)
    plain = unicodedata.normalize("NFKC", name)
    numeric = not any(sign.isalpha() for sign in plain) and any(sign.isdigit() for sign in plain)
    return f"'{name}" if plain.startswith(_FORMULA_SIGNS) or numeric else name


def standings_lines(report: TournamentReport) -> Iterator[str]:
    yield summary(report.listing)
    rows = _table(report)
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows if report.standings else ():
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        cells = enumerate(zip(row, gaps, strict=True))
        yield "  ".join(c + gap if at == 1 else gap + c for at, (c, gap) in cells).rstrip()


def rounds_lines(report: TournamentReport) -> Iterator[str]:
    yield summary(report.listing)
    for number, fixtures in enumerate(report.rounds, 1):
        yield f"Round {number}"
        yield from (f"  {_fixture_line(fixture)}" for fixture in fixtures)


def _fixture_line(fixture: FixtureInfo) -> str:
    names = [f"{name} (absent)" if name in fixture.absent else name for name in fixture.players]
    if len(names) == 1:
        return f"{names[0]} has a bye"
    if not fixture.places:
        doing = "playing" if fixture.match else "called"
        state = f"{doing} at '{fixture.table}'" if fixture.table else "not played"
        return f"{', '.join(names)}: {state}"
    order = sorted(zip(fixture.places, names, strict=True), key=lambda pair: pair[0])
    note = "corrected" if fixture.corrected else f"match {fixture.match}" if fixture.match else ""
    return ", ".join(f"{place}. {name}" for place, name in order) + (note and f" ({note})")


def _table(report: TournamentReport) -> list[Sequence[str]]:
    tie_break = _TIE_BREAKS.get(report.listing.format)
    head = ["Place", "Name", "Points", "Played", "Wins", "Byes", "Missed"]
    rows: list[Sequence[str]] = [[*head, *([tie_break] if tie_break else []), "Withdrawn"]]
    for place, one in enumerate(report.standings, 1):
        figures = [one.points, one.played, one.wins, one.byes, one.missed]
        figures += [one.tie_break] if tie_break else []
        spelled = (f"{figure:.2f}".rstrip("0").rstrip(".") for figure in figures)
        rows.append([str(place), one.name, *spelled, "yes" if one.withdrawn else ""])
    return rows

"""Tournaments in words: their formats, stages, rounds and results."""

from nopclient.games import game_title
from nopclient.i18n import _, ngettext, pgettext
from nopcore.protocol.tournaments import (
    FixtureInfo,
    TournamentFormat,
    TournamentListing,
    TournamentReport,
    TournamentStage,
)
from nopcore.text import N_

FORMATS: dict[str, str] = {
    TournamentFormat.SWISS: N_("Swiss"),
    TournamentFormat.ROUND_ROBIN: N_("Round robin"),
    TournamentFormat.KNOCKOUT: N_("Knockout"),
    TournamentFormat.LEAGUE: N_("League"),
}
ABOUT: dict[str, str] = {
    TournamentFormat.SWISS: N_("In each round you meet those who have done as well as you."),
    TournamentFormat.ROUND_ROBIN: N_("Everyone meets everyone, round by round."),
    TournamentFormat.KNOCKOUT: N_("The best of each table go on, until the final."),
    TournamentFormat.LEAGUE: N_("Everyone meets everyone, whenever they are here together."),
}


def format_name(listing: TournamentListing) -> str:
    """The format's name, or the server's own word for one that this client lacks."""
    return _(FORMATS[listing.format]) if listing.format in FORMATS else listing.format


def kind(listing: TournamentListing) -> str:
    return f"{game_title(listing.game)} · {format_name(listing)}"


def stage(listing: TournamentListing) -> str:
    if listing.stage == TournamentStage.OPEN:
        entrants = listing.entrants
        return ngettext("Open to enter, {n} entrant", "Open to enter, {n} entrants", entrants)
    if listing.stage == TournamentStage.FINISHED:
        return _("Won by {name}", name=listing.winner) if listing.winner else _("Over")
    if listing.stage == TournamentStage.PAUSED:
        progress = _("On a break")
    elif listing.format == TournamentFormat.LEAGUE or not listing.round:
        progress = _("Under way")
    elif listing.rounds:
        progress = _("Round {round} of {rounds}", round=listing.round, rounds=listing.rounds)
    else:
        progress = _numbered(listing.round)
    return f"{progress}, {_('{name} leads', name=listing.leader)}" if listing.leader else progress


def round_name(report: TournamentReport, number: int) -> str:
    if report.listing.format != TournamentFormat.KNOCKOUT:
        return _numbered(number)
    tables = len(report.rounds[number - 1])
    return {1: _("Final"), 2: _("Semi-finals"), 4: _("Quarter-finals")}.get(
        tables, _numbered(number)
    )


def _numbered(number: int) -> str:
    return _("Round {number}", number=number)


def figure(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".").replace(".", pgettext("decimal point", "."))


def in_order(fixture: FixtureInfo) -> list[tuple[str, str]]:
    """Each player with what they got, the best first once there is a result."""
    if not fixture.places or len(fixture.players) == 1:
        return [(name, _("absent") if name in fixture.absent else "") for name in fixture.players]
    lines = zip(fixture.places, fixture.players, fixture.points, strict=False)
    return [
        (name, _("absent") if name in fixture.absent else figure(points))
        for _place, name, points in sorted(lines, key=lambda line: line[0])
    ]


def players(fixture: FixtureInfo) -> str:
    return " – ".join(f"{name} ({got})" if got else name for name, got in in_order(fixture))


def progress(fixture: FixtureInfo) -> str:
    """How a fixture stands, in a word; empty for an ordinary result."""
    if len(fixture.players) == 1:
        return _("bye")
    if fixture.places:
        return _("corrected") if fixture.corrected else ""
    return _("playing") if fixture.match else _("called") if fixture.table else _("to play")


def duration(seconds: int) -> str:
    if seconds < 120:
        return ngettext("{n} second", "{n} seconds", seconds)
    return ngettext("{n} minute", "{n} minutes", seconds // 60)


def rules(report: TournamentReport) -> list[str]:
    listing = report.listing
    lines = [_(ABOUT[listing.format])] if listing.format in ABOUT else []
    if listing.format == TournamentFormat.KNOCKOUT:
        lines.append(
            _("The winner goes on. A tie goes to the better rating at the start.")
            if report.in_pairs
            else _("The first two go on. A tie goes to the better rating at the start.")
        )
    else:
        lines.append(
            _("A win is worth 1 point.")
            if report.in_pairs
            else _("First place is worth 12 points and last place 0, with even steps between.")
        )
        lines.append(
            _(
                "Ties are broken by your opponents' points (Buchholz), then by your results against"
                " each other, wins, and rating at the start. A bye is worth a win."
            )
            if listing.format == TournamentFormat.SWISS
            else _(
                "Ties are broken by your results against each other, then by the points of those"
                " whom you beat (Sonneborn-Berger), wins, and rating at the start."
            )
        )
    if listing.format != TournamentFormat.LEAGUE:
        absent = _(
            "Whoever is not at their table within {time} forfeits, and after twice in a row is"
            " withdrawn.",
            time=duration(listing.wait),
        )
        lines.append(absent)
    return lines

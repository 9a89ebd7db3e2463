"""Tournaments in a visit: their place in the lobby and under More, and the calls to play."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from nopclient.connection.events import ClientEvent
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.addon import Addon, Offer
from nopclient.model.controls import Action
from nopclient.model.panel import Button, Panel, Part
from nopclient.model.state import VisitState
from nopclient.model.text import tournaments as text
from nopclient.model.tournaments.followed import FollowedTournaments
from nopclient.model.tournaments.organiser import NewTournamentPanel
from nopclient.model.tournaments.page import TournamentPanel, call, meeting
from nopcore.protocol.replies import LobbyInfo
from nopcore.protocol.requests import Leave
from nopcore.protocol.tournaments import (
    Entry,
    TournamentFormat,
    TournamentListing,
    Tournaments,
    TournamentStage,
)
from nopcore.text import N_

_IS_OPEN = N_("The tournament {name} is open to enter.")


class TournamentEntry(NamedTuple):
    """A tournament as the lobby lists it."""

    name: str
    kind: str
    stage: str
    open: Action


class TournamentsAddon(Addon):
    """Follows the tournaments, tells their news, and offers a seat when the player is called."""

    def __init__(self, state: VisitState) -> None:
        self.followed, self._state = FollowedTournaments(state), state
        self.opens_panel = True
        """Whether a player who comes to the lobby for a tournament is shown its page."""
        self._coming_for = self._just_ended = ""
        self._page: TournamentPanel | None = None
        self._declined: set[str] = set()
        self._listed = False
        """The server has sent its list, so a tournament that is added to it is news."""
        self._unseen: set[str] = set()
        """The tournaments that opened while the player was at a table, and out of the lobby."""

    def arrive_for(self, name: str) -> None:
        """The visit begins with a request to enter that tournament."""
        self.followed.calls.expect(name)
        self._coming_for = name

    def go_back_to(self, name: str) -> None:
        """From a match's result to its tournament's page, or to the next table if that is ready."""
        self.followed.calls.expect(name, ready=False)
        self._coming_for = name
        self._state.send(Leave())

    def open(self, name: str) -> None:
        self._unseen.discard(name)
        # Only one tournament's report is followed, so only one page can be open.
        if self._page is not None:
            self._state.panels.close(self._page)
        self._page = TournamentPanel(self.followed, name)
        self._state.panels.open(self._page)

    def in_lobby(self) -> list[TournamentEntry]:
        """The tournaments that are on, and the last to end during this visit."""
        return [
            self.describe(one)
            for one in self.followed.listings.values()
            if one.stage != TournamentStage.FINISHED or one.name == self._just_ended
        ]

    def describe(self, listing: TournamentListing) -> TournamentEntry:
        label = _("Details") if listing.stage == TournamentStage.OPEN else _("Standings")
        action = Action(label, partial(self.open, listing.name))
        return TournamentEntry(listing.name, text.kind(listing), text.stage(listing), action)

    def about_table(self, name: str) -> str:
        """What the waiting room of one of a tournament's tables says."""
        begins = _("A table of {name}. The match begins when everyone is here.", name=name)
        listing = self.followed.listings.get(name)
        if listing is None or listing.format == TournamentFormat.LEAGUE:
            return begins
        time = text.duration(listing.wait)
        return f"{begins} {_('Whoever takes more than {time} forfeits.', time=time)}"

    def hear(self, event: ClientEvent) -> None:
        followed = self.followed
        before = followed.listings
        followed.hear(event)
        for listing in followed.listings.values() if followed.listings is not before else ():
            self._tell_news(before.get(listing.name), listing)
        self._listed = self._listed or isinstance(event, Tournaments)
        if followed.in_lobby:
            self._unseen.clear()
        if isinstance(event, LobbyInfo) and self._coming_for:
            entry, self._coming_for = followed.calls.entry(self._coming_for), ""
            if entry is not None and not entry.table and self.opens_panel:
                self.open(entry.tournament)

    def _tell_news(self, was: TournamentListing | None, now: TournamentListing) -> None:
        note, over = self._state.chat.note, now.stage == TournamentStage.FINISHED
        if was is None and now.stage == TournamentStage.OPEN:
            if self.followed.in_lobby:
                note(_(_IS_OPEN, name=now.name))
            elif self._listed:
                self._unseen.add(now.name)
        elif was is not None and was.stage != now.stage and over:
            self._just_ended = now.name
            if now.winner:
                note(_("{player} has won {name}!", player=now.winner, name=now.name))

    def menu(self) -> Iterable[Button]:
        if self.followed.available and (self.followed.listings or self._state.admin):
            yield Button("tournaments", _("Tournaments"), self._open_list)

    def _open_list(self) -> None:
        listings = self.followed.listings
        if len(listings) == 1 and not self._state.admin:
            self.open(*listings)
        else:
            self._state.panels.open(TournamentsPanel(self))

    def offers(self) -> Iterable[Offer]:
        followed, table = self.followed, self._state.table
        here = table.name if table else followed.calls.heading_for
        for entry in followed.calls.entries:
            if entry.table not in ("", here):
                sit = Button("sit", _("Take your seat"), partial(followed.take_seat, entry))
                yield Offer(f"call {entry.table}", call(entry), [sit], urgent=True)
            elif not entry.table and followed.in_lobby and not followed.calls.ready:
                yield from self._meeting(entry)
            elif not entry.table and followed.in_lobby and entry.opponents:
                names, stop = ", ".join(entry.opponents), followed.calls.stop_waiting
                waiting = f"{entry.tournament}: {_('Waiting for {names}.', names=names)}"
                if entry is followed.calls.awaited:
                    yield Offer(
                        f"ready {entry.tournament}",
                        waiting,
                        [Button("stop", _("Stop waiting"), stop)],
                    )
        if table is None or table.phase == "waiting":
            yield from self._openings()

    def _openings(self) -> Iterable[Offer]:
        for name, listing in self.followed.listings.items():
            if name in self._unseen and listing.stage == TournamentStage.OPEN:
                details = Button("details", _("Details"), partial(self.open, name))
                later = Button("later", _("Not now"), partial(self._unseen.discard, name))
                yield Offer(f"open {name}", _(_IS_OPEN, name=name), [details, later])

    def _meeting(self, entry: Entry) -> Iterable[Offer]:
        key = f"meet {entry.tournament} {entry.opponents} {bool(entry.ready)}"
        if entry.opponents and key not in self._declined:
            play = Button("play", _("Play"), partial(self.followed.be_ready, entry.tournament))
            later = Button("later", _("Not now"), partial(self._declined.add, key))
            yield Offer(key, meeting(entry), [play, later], urgent=bool(entry.ready))


class TournamentsPanel(Panel):
    """The server's tournaments, those that are over included."""

    def __init__(self, addon: TournamentsAddon) -> None:
        self._addon = addon

    def title(self) -> str:
        return _("Tournaments")

    def parts(self) -> Iterable[Part]:
        followed = self._addon.followed
        for name, kind, stage, action in map(self._addon.describe, followed.listings.values()):
            yield Button(f"tournament {name}", name, action.run, f"{kind} · {stage}")
        if not followed.listings:
            yield Prompt(_("There are no tournaments yet."), "quiet")
        if followed.state.admin:
            yield Button(
                "new", _("New tournament"), lambda: self.panels.open(NewTournamentPanel(followed))
            )

"""One visit to a server: it takes the client's events, and decides which screen is current."""

from collections.abc import Callable, Sequence

from nopclient.connection.events import Changed, ClientEvent, Finished, Offline, Online
from nopclient.connection.session import Entrance
from nopclient.i18n import _, word_error
from nopclient.model.addon import Addon
from nopclient.model.addons.adjourned import AdjournedAddon
from nopclient.model.addons.admin import AdminAddon
from nopclient.model.addons.announcements import AnnouncementAddon
from nopclient.model.addons.devices import DevicesAddon
from nopclient.model.addons.people import PeopleAddon
from nopclient.model.addons.table_panels import TablePanelsAddon
from nopclient.model.addons.table_polls import TablePollsAddon
from nopclient.model.daily.addon import DailyAddon
from nopclient.model.screens.live_match import LiveMatchModel
from nopclient.model.screens.lobby import LobbyModel
from nopclient.model.screens.result import ResultModel
from nopclient.model.screens.waiting_room import WaitingModel
from nopclient.model.state import VisitState
from nopclient.model.tournaments.addon import TournamentsAddon
from nopclient.model.your_record.addon import YourRecordAddon
from nopcore.errors import ErrorCode
from nopcore.games import GAMES
from nopcore.protocol import replies
from nopcore.protocol.chat import RecentChat
from nopcore.protocol.requests import Browse
from nopcore.protocol.tournaments import EnterTournament

ScreenModel = LobbyModel | WaitingModel | LiveMatchModel | ResultModel
ADDONS: Sequence[Callable[[VisitState], Addon]] = [
    # In the order of their offers, and of the More menu.
    TablePollsAddon,
    TablePanelsAddon,
    TournamentsAddon,
    AdjournedAddon,
    PeopleAddon,
    AnnouncementAddon,
    AdminAddon,
    DailyAddon,
    YourRecordAddon,
    DevicesAddon,
]


class Visit:
    """The way from lobby to waiting room to match to result, and round again.

    A front end hands it each event, draws its `screen`, and calls that screen's methods. `hear`
    raises `NopError` if the `entrance` is refused, or a solo table is lost.
    """

    def __init__(self, state: VisitState, entrance: Entrance | None = None) -> None:
        self.state, self._entrance = state, entrance
        self.keeps_result = True
        """Whether a result stays up when its table closes. If not, the lobby comes at once."""
        state.chat.listeners.append(self._chat_heard)
        state.addons += [addon(state) for addon in ADDONS]
        if isinstance(entrance, EnterTournament):
            state.addon(TournamentsAddon).arrive_for(entrance.name)
        self.over = False
        """A solo player has left the table, and there is no lobby to go to."""
        self._place: LobbyModel | WaitingModel | LiveMatchModel | None = None
        self.server_stopped = False
        """The server was stopped on purpose, and has said so."""

    @property
    def screen(self) -> ScreenModel | None:
        """The current screen; None until the player has arrived anywhere."""
        match = self.match
        return match.result if match and match.result and match.result.shown else self._place

    @property
    def match(self) -> LiveMatchModel | None:
        """The match at this table, also once it is over."""
        return self._place if isinstance(self._place, LiveMatchModel) else None

    @property
    def playing(self) -> bool:
        """Whether the player has a seat in a running match, which is kept if they go."""
        return self.match is not None and self.match.view.playing

    def hear(self, event: ClientEvent) -> None:
        state, screen = self.state, self.screen
        match event:
            case replies.LobbyInfo():
                state.lobby = event
                state.kept_seats -= {table.name for table in event.tables}
                self._place = self._place or LobbyModel(state)
            case replies.TableInfo():
                self._at_table(event)
            case Changed():
                self._changed(event)
            case Finished():
                self._changed(Changed(event.record.transcript.terms.match, event.view))
                assert self.match is not None
                self.match.result = ResultModel(state, event)
            case replies.Unseated():
                self._unseated(event.reason)
            case replies.Refused(code=ErrorCode.MERGE):
                pass  # It is put as a question.
            case replies.Refused():
                self._refused(event)
            case replies.Chat():
                state.chat.add(event)
            case RecentChat(lines):
                state.chat.catch_up(lines)
            case Offline() if not self.server_stopped:
                state.banner = _("The connection is lost. Trying to get it back…")
            case replies.Paused(replies.Refused() as reason):
                state.banner = word_error(reason)
                self.server_stopped = reason.code == ErrorCode.STOPPED
            case Online() | replies.Paused():
                state.banner, self.server_stopped = "", False
        if isinstance(self._place, LobbyModel):
            self._place.history.hear(event)
        # That a table has closed is no reason to end its review.
        studying = isinstance(self.screen, LobbyModel) and state.panels.overlay is not None
        if screen is not None and self.screen is not screen and not studying:
            state.panels.close_all()
        for addon in state.addons:
            addon.hear(event)
        state.panels.hear(event)
        state.front.redraw()

    def _at_table(self, table: replies.TableInfo) -> None:
        state, match = self.state, self.match
        if state.table is not None and state.table.name != table.name:
            # Joining one table from another brings no `Unseated`.
            state.chat.leave_table()
        state.table, state.chat.at_table = table, True
        state.last_game = table.game if table.game in GAMES else state.last_game
        state.kept_seats.discard(table.name)
        if isinstance(self._place, WaitingModel):
            self._place.table = table
        elif table.phase == "playing" or (state.solo and table.phase == "dealing"):
            return
        # After a match, its result stays up until this player asks for the next.
        elif match is None or (match.result and state.my_seat and state.my_seat.ready):
            self._place = WaitingModel(state, table)

    def _changed(self, event: Changed) -> None:
        match = self.match
        # A spectator who takes a seat over gets a new screen, and so makes no move by accident.
        seated = match is not None and match.view.seat is None and event.view.playing
        if match is not None and match.number == event.match and not seated:
            match.show(event.view, event.events)
        else:
            self._place = LiveMatchModel(self.state, event.match, event.view)

    def _refused(self, refusal: replies.Refused) -> None:
        if self._place is None and self._entrance is not None:
            raise refusal.error()
        if self._place is None:
            self._unseated(refusal)
            return
        if self.match is not None:
            self.match.unlock()
        self.state.front.tell(word_error(refusal))

    def _unseated(self, reason: replies.Refused | None) -> None:
        state, match = self.state, self.match
        if state.solo and reason is not None:
            raise reason.error()
        closed = reason is not None and reason.code == ErrorCode.CLOSED
        if state.table is not None and self.playing and not closed:
            state.kept_seats.add(state.table.name)
        state.table, self.over = None, state.solo
        state.chat.leave_table()
        # That the others have gone is no reason to snatch the result away.
        if self.over or (closed and self.keeps_result and match and match.result):
            return
        state.send(Browse())
        self._place = LobbyModel(state)
        # A tournament's table always closes after its result, so that is no news.
        expected = closed and match and match.result and match.result.tournament
        if reason is not None and not expected:
            state.front.redraw()
            state.front.announce(_("Back in the lobby"), word_error(reason))

    def _chat_heard(self, line: replies.Chat) -> None:
        if self.match is not None and line.at_table:
            self.match.log.add_chat(line)
            if not line.name and all(line.text != one.text for one in self.state.more.offers()):
                # The answer to a command must be seen, and the log may be out of sight.
                self.match.tell(line.text)
        self.state.front.redraw()

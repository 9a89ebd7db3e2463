"""What a page may ask. An intent is a JSON array: a name, and what it is about.

A page may be a moment behind, so one that no longer makes sense is ignored.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from nopclient.i18n import word_error
from nopclient.model.big_screen import BigScreenVisit
from nopclient.model.controls import Field
from nopclient.model.panel import Button, Overlay, Panel, Row, TextField
from nopclient.model.review.annotated_replay import AnnotatedReplay
from nopclient.model.review.page import ReviewModel, review_replay
from nopclient.model.review.replay import ReplayModel
from nopclient.model.screens.live_match import LiveMatchModel
from nopclient.model.screens.lobby import LobbyModel
from nopclient.model.screens.result import ResultModel
from nopclient.model.screens.waiting_room import WaitingModel
from nopclient.model.settings import settings_fields
from nopclient.model.table.match import MatchModel
from nopclient.model.table.practice import PracticeModel
from nopclient.model.table.tutorial import TutorialModel, what_next
from nopclient.storage.guest import for_a_guest
from nopclient.web.big_screen import BigScreen
from nopclient.web.games import game_page
from nopclient.web.guest import Dialog, Guest
from nopclient.web.player_guest import PlayerGuest
from nopcore.errors import NopError
from nopcore.games import GAMES

Intent = Sequence[str | int]
_ANYWHERE = ("menu", "settings", "share", "rules")
_IN_THE_LOBBY = ("setup", "join")
HISTORY_KEPT = 150
"""How many matches stay in the list when older ones are added to it."""


def surcharge(intent: Intent) -> int:
    """What an intent costs beyond a tap, as it writes a file, computes, or asks the server.

    The server gives four times a guest's credit, so within these costs it never cuts one off.
    """
    match intent:
        case ["enter" | "link" | "record" | "review" | "seat", *_] | ["act", "restart"]:
            return 19
        case ["learn" | "try-again", *_] | ["act", "try"]:
            return 9
        case ["say" | "quick" | "bots" | "table" | "create" | "join", *_] | ["set", "settings", *_]:
            return 4
        case ["panel" | "more" | "tournament", *_] | ["set", "panel", *_]:
            return 4
        case ["act" | "remove" | "leave" | "answer" | "next-table" | "leaders" | "history", *_]:
            return 2
    return 0


def obey(guest: Guest, intent: Intent) -> None:
    guest.use_language()
    guest.toast = ""
    try:
        guest.credit.spend(surcharge(intent))
        if isinstance(guest, BigScreen):
            _on_big_screen(guest, intent)
        elif isinstance(guest, PlayerGuest):
            _as_player(guest, intent)
    except NopError as error:
        guest.tell(word_error(for_a_guest(error)))
    guest.last_intent = intent
    guest.redraw()


def _on_big_screen(guest: BigScreen, intent: Intent) -> None:
    match intent:
        case ["enter", str(), str(password)]:
            guest.switch_on(password)
        case ["next-table"] if isinstance(guest.visit, BigScreenVisit):
            guest.visit.next_table()


def _as_player(guest: PlayerGuest, intent: Intent) -> None:
    visit, screen = guest.visit, guest.screen
    match intent:
        case ["enter", str(name), str(password)]:
            guest.enter(name, password)
        case ["link", str(code), str(password)]:
            guest.link(code, password)
        case ["back"]:
            _back(guest)
        case ["open", "link"] if visit is None:
            guest.dialog, guest.trouble = Dialog("link"), ""
        case _ if visit is None or screen is None:
            pass
        case ["open", str(name)] if name in _ANYWHERE:
            guest.dialog = Dialog(name)
        case ["open", "mute"]:
            guest.dialog = None
            visit.state.open_mute()
        case ["chat"]:
            guest.chat_open, guest.dialog = not guest.chat_open, None
            guest.unread.clear()
        case ["say", str(text)]:
            visit.state.chat.say(text)
        case ["set", "settings", str(key), int(place)]:
            _set(settings_fields(guest.identity.settings, page=True), key, place)
        case ["more", str(button)]:
            guest.dialog = None
            visit.state.more.choose(button)
        case ["panel", *rest] | ["set", "panel", *rest] if panel := visit.state.panels.top:
            _in_panel(panel, rest)
        case ["answer", int(place)] if guest.dialog and guest.dialog.name == "choice":
            answers, guest.dialog = dict(enumerate(guest.dialog.subject.answers)), None
            if place in answers and (act := answers[place][2]) is not None:
                act()
        case _ if isinstance(screen, LobbyModel):
            _in_lobby(guest, screen, intent)
        case _ if isinstance(screen, MatchModel):
            _at_table(guest, screen, intent)
        case _ if isinstance(screen, ReviewModel):
            _in_review(screen, intent)
        case _ if isinstance(screen, Overlay):
            pass
        case ["act", str(name)] if name in screen.actions():
            screen.actions()[name].run()
        case ["remove", str(name)] if isinstance(screen, WaitingModel):
            screen.removal(name).run()
        case ["replay"] if isinstance(screen, ResultModel):
            screen.replay()
        case ["review"] if isinstance(screen, ResultModel):
            screen.review()


def _back(guest: Guest) -> None:
    if guest.dialog is not None:
        guest.dialog = None
    elif guest.visit is not None and guest.front_dialog is not None:
        guest.visit.state.panels.close()
    elif guest.chat_open:
        guest.chat_open = False
    elif isinstance(guest.overlay, ReplayModel | ReviewModel):
        guest.overlay.close()
    elif isinstance(guest.screen, MatchModel):
        guest.screen.selection.back()


def _set(fields: Sequence[Field], key: str, place: int) -> None:
    for field in fields:
        if field.id == key and 0 <= place < len(field.choices):
            field.set(list(field.choices)[place])


def _in_panel(panel: Panel, intent: Intent) -> None:
    control = next((one for one in panel.controls() if [one.id] == intent[:1]), None)
    match control, intent[1:]:
        case Button(run=run) | Row(open=run), [] if run:
            run()
        case Field() as field, [int(place)]:
            _set([field], field.id, place)
        case TextField() as field, [str(text)]:
            field.submit(text)


def _in_lobby(guest: Guest, lobby: LobbyModel, intent: Intent) -> None:
    match intent:
        case ["open", str(name)] if name in _IN_THE_LOBBY:
            guest.dialog = Dialog(name)
        case ["quick", str(game)]:
            lobby.quick_play(game)
        case ["table", str(name), str(action)]:
            for table in lobby.tables():
                if table.name == name and action in table.actions:
                    table.actions[action].run()
        case ["tournament", str(name)]:
            for tournament in lobby.tournaments():
                if tournament.name == name:
                    tournament.open.run()
        case ["set", "setup", str(key), int(place)]:
            _set(lobby.setup.fields(), key, place)
        case ["create", str(name)]:
            lobby.setup.rename(name)
            lobby.create()
        case ["join", str(code)]:
            lobby.join_by_code(code)
        case ["leaders", str(game)] if game in GAMES:
            guest.dialog = None
            lobby.open_leaderboard(game)
        case ["history", "mine" | "all" as which]:
            lobby.history.ask(mine=which == "mine")
            guest.dialog = Dialog("history")
        case ["history", "older"] if lobby.history.more:
            del lobby.history.matches[:-HISTORY_KEPT]
            lobby.history.ask(lobby.history.mine, older=True)
        case ["record", int(number)]:
            lobby.history.fetch(number, lobby.replay)
        case ["learn", str(game)] if game in GAMES:
            lobby.state.panels.open(TutorialModel(game, partial(_end_tutorial, guest, game)))
        case ["bots", str(game)] if game in GAMES:
            lobby.play_bots(game)


def _end_tutorial(guest: Guest, game: str, finished: bool) -> None:
    if guest.overlay is not None:
        guest.overlay.close()
    guest.dialog = Dialog("learnt", (game, what_next(game))) if finished else None


def _at_table(guest: Guest, model: MatchModel, intent: Intent) -> None:
    model.remark = None
    match intent:
        case ["play", str(decision), int(place), int(warned)] if decision == model.decision_id:
            _play(model, place, bool(warned))
        case ["go-on"] if isinstance(model, TutorialModel) and model.reading:
            model.go_on()
        case ["go-on"] if model.selection.move is None:
            model.selection.confirm()
        case ["open", "log"]:
            guest.dialog = Dialog("log")
        case ["hint"]:
            model.hint()
        case ["result"] if isinstance(model, LiveMatchModel) and model.result:
            model.result.show()
        case ["result"] if isinstance(model, PracticeModel) and model.over:
            model.show_result()
        case ["undo", str(moment)] if isinstance(model, PracticeModel) and moment == model.moment:
            model.ask_to_undo()
        case _ if isinstance(model, ReplayModel) and _in_replay(model, intent):
            pass
        case ["leave"]:
            question = model.ask_to_leave()
            guest.dialog = question and Dialog("choice", question)
        case _:
            again = intent == guest.last_intent
            if (subject := game_page(model).obey(model.selection, intent, again)) is not None:
                guest.dialog = Dialog("inspect", subject)


def _play(model: MatchModel, place: int, warned: bool) -> None:
    """Make the legal move at `place`. A risky one is asked about, unless the page was `warned`.

    It does not rely on the selection, so a page can send it again to a door that has restarted.
    """
    selection, legal = model.selection, dict[int, Any](enumerate(model.view.legal))
    if place in legal:
        if selection.move != legal[place]:
            selection.select(legal[place])
        if warned and not selection.asking and selection.warning(legal[place]):
            selection.confirm()
        if warned or not selection.asking:
            selection.confirm()


def _in_review(review: ReviewModel, intent: Intent) -> None:
    selected, actions = review.selected, review.actions()
    match intent:
        case ["act", str(name)] if name in actions and actions[name].offered:
            actions[name].run()
        case ["mistake", int(step)] if not selected or step != selected.step:
            review.select(step)
        case ["mistake" | "seek", int(step)]:
            review.show(step)
        case ["seat", int(seat)] if seat != review.seat:
            review.review_seat(seat)


def _in_replay(replay: ReplayModel, intent: Intent) -> bool:
    match intent:
        case ["seek", int(step)]:
            replay.seek(step)
        case ["step", int(way)]:
            replay.seek(replay.step + way)
        case ["pause"]:
            replay.play_or_pause()
        case ["viewpoint"]:
            replay.next_viewpoint()
        case ["review"]:
            review_replay(replay)
        case ["next-mistake", -1 | 1 as way] if isinstance(replay, AnnotatedReplay):
            replay.seek_mistake(int(way))
        case ["try-again"]:
            replay.try_again()
        case ["leave"]:
            replay.close()
        case _:
            return False
    return True

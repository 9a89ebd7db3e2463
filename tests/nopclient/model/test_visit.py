"""Whole visits through the model alone."""

import re

import pytest

from nopclient.model.review.replay import ReplayModel
from nopclient.model.screens.live_match import LiveMatchModel
from nopclient.model.screens.lobby import LobbyModel
from nopclient.model.screens.result import ResultModel
from nopclient.model.screens.waiting_room import WaitingModel
from nopclient.model.table.timeline import Timeline
from nopcore.errors import NopError
from nopcore.games import GAMES
from tests.nopcore.records import honest_record

NAMES_A_KEY = re.compile(
    r"\b(Enter|Invio|Space(?! Opera)|Spazio|Esc|Press|Premi|click|clic)\b|[←→↑↓]"
)


def set_up(visitor, **values):
    lobby = visitor.screen
    for name, value in values.items():
        visitor.do({field.id: field for field in visitor.do(lobby.setup.fields)}[name].set, value)
    visitor.do(lobby.create)


def take(visitor, action):
    assert visitor.do(visitor.screen.actions)[action].offered
    visitor.do(visitor.screen.actions()[action].run)


def come_to_the_table(room, visitor, action="join"):
    room.settle(seconds=1)
    (table,) = visitor.do(visitor.screen.tables)
    visitor.do(table.actions[action].run)


def move(visitor):
    """The hinted move, through the selection. Gives the prompts that were shown."""
    match = visitor.screen
    prompts = [visitor.do(match.prompt).text]
    visitor.do(match.hint)
    prompts += [visitor.do(match.prompt).text, visitor.do(match.selection.prompt).text]
    visitor.do(match.selection.confirm)
    return prompts


@pytest.mark.parametrize("game", GAMES)
def test_an_english_and_an_italian_session_play_a_whole_visit_in_one_process(room, game):
    ada, bea = room.enter("Ada"), room.enter("Bea", "it")
    assert isinstance(ada.screen, LobbyModel)
    ada.do(ada.state.chat.say, "Who plays?")
    assert [line.text for line in bea.state.chat.lines()] == ["Who plays?"]

    set_up(ada, game=game, auto=False, **({"target": 3} if game == "nop" else {}))
    assert ada.do(ada.screen.status)[::2] == ("Waiting for 1 more player.", "bot")
    come_to_the_table(room, bea)
    assert bea.do(bea.screen.status).text.startswith("Ci siete tutti.")
    bea.do(bea.screen.actions()["start"].run)
    assert "capotavola" in bea.told.pop()
    bea.do(bea.state.chat.say, "Pronta!")
    take(ada, "start")

    prompts = []
    assert (ada.do(ada.screen.status).text, bea.do(bea.screen.status).text) == (
        "YOUR TURN",
        "TOCCA A TE",
    )
    while ada.visit.match.result is None:
        prompts += move(next(one for one in (ada, bea) if one.screen.view.legal))
    assert not [prompt for prompt in prompts if NAMES_A_KEY.search(prompt)]
    logs = [
        one.do(lambda log: [x.text for x in log.backwards()], one.screen.log) for one in (ada, bea)
    ]
    assert len(logs[0]) == len(logs[1]) and set(logs[0]) & set(logs[1]) == {"Bea: Pronta!"}

    for one, fair in ((ada, "Fair deal"), (bea, "Mazzo regolare")):
        one.do(one.screen.result.show)
        assert one.do(one.screen.fairness).text.startswith(fair)
    assert ada.screen.placings()[0].seat in ada.screen.view.winners
    view = ada.screen.view
    for placing in ada.screen.placings():
        cards = [card for card, _name, counts in placing.deeds if counts]
        if game == "nop":
            assert sum(view.game.rules.points[card] for card in cards) == placing.score
        else:
            assert len(placing.deeds) == 5 and bool(cards) == (placing.seat in view.winners)
    assert [ada.state.seat_of(name) for name in ("Ada", "Bea", "Eve")] == [0, 1, None]
    said = [line for line in ada.visit.match.log.backwards() if line.kind == "chat"]
    assert [(line.seat, line.mark) for line in said] == [(1, "")]
    first = ada.visit.match.number
    take(ada, "again")
    assert isinstance(ada.screen, WaitingModel) and isinstance(bea.screen, ResultModel)
    assert ada.do(ada.screen.status).text == "Waiting for Bea."
    take(bea, "again")
    assert isinstance(bea.screen, LiveMatchModel) and bea.screen.number != first
    assert ada.told == bea.told == []


@pytest.mark.parametrize("private", [False, True])
def test_the_lobby_offers_the_seat_that_was_left_in_mid_match(room, private):
    ada = room.enter("Ada")
    set_up(ada, bots=1, private=private)
    hand = ada.screen.view.private
    ada.do(ada.screen.leave)
    assert ada.screen.tables()[0].actions["join"].label == "Back to your seat"
    come_to_the_table(room, ada)
    assert ada.screen.view.private == hand


def test_the_lobby_offers_no_seat_that_was_resigned(room):
    ada, bea = room.enter("Ada"), room.enter("Bea")
    set_up(ada, seats=3, bots=1)
    come_to_the_table(room, bea)
    ada.do(ada.screen.resign)
    ada.do(ada.screen.leave)
    room.settle(seconds=1)
    assert [list(table.actions) for table in ada.screen.tables()] == [["watch"]]


def test_a_move_chosen_for_a_decision_that_timed_out_never_lands_on_the_next(room):
    ada = room.enter("Ada")
    set_up(ada, game="vaticano", bots=1, clock=10.0, pace=0)
    match, late = ada.screen, ada.screen.view
    room.world.wait(11)
    answered = ada.window.view.answered
    ada.do(match.play, late.legal[0])
    assert (ada.told, ada.window.view.answered) == (["That move came too late."], answered)
    assert match.view.legal


def test_only_people_have_a_clock(room):
    ada = room.enter("Ada")
    set_up(ada, bots=1, clock=30.0, pace=5)
    seen = set()
    for _ in range(12):
        move(ada) if ada.screen.view.legal else room.settle(seconds=5)
        view = ada.screen.view
        seen.add(view.to_act)
        assert set(view.deadlines) == set(view.to_act) & {0}
    assert {(0,), (1,)} <= seen


def test_a_spectator_sees_no_clock_while_every_player_is_gone(room):
    ada, eve = room.enter("Ada"), room.enter("Eve")
    set_up(ada, bots=1, clock=30.0, pace=5)
    come_to_the_table(room, eve, "watch")
    assert eve.screen.seconds_left(room.world.clock.time()) == 29
    ada.do(ada.screen.leave)
    assert eve.screen.seconds_left(room.world.clock.time()) is None
    come_to_the_table(room, ada)
    assert eve.screen.seconds_left(room.world.clock.time()) == 30


def test_a_stopped_server_stays_the_banner_until_it_is_back(room):
    ada, bea = room.enter("Ada"), room.enter("Bea", "it")
    room.world.server.close(tell_clients=True)
    room.settle()
    room.world.restart(reconnect=False)
    room.settle()
    assert ada.state.banner.startswith("The server has been stopped.")
    assert bea.state.banner.startswith("Il server è stato fermato.")
    ada.window.connect()
    room.settle()
    assert ada.state.banner == ""
    ada.window.drop()
    room.settle()
    assert ada.state.banner.startswith("The connection is lost.")


def test_a_refused_list_says_so_and_can_be_asked_for_again(room, monkeypatch):
    def refuse(*args):
        raise NopError("Not now.")

    ada = room.enter("Ada")
    history = ada.screen.history
    with monkeypatch.context() as broken:
        broken.setattr("nopserver.store.archive.Archive.history", refuse)
        ada.do(history.ask, True)
    assert history.note() == "The server gave no list. Try again."
    ada.do(history.ask, True)
    assert history.note() == "No match has been finished yet."


def test_a_replay_never_says_that_it_is_your_turn():
    timeline = Timeline(honest_record())
    replay, said = ReplayModel(timeline, timeline.names[0]), set()
    for step in range(timeline.last):
        replay.seek(step)
        said.add(replay.status().text)
    assert f"{timeline.names[0]} to play" in said
    assert "YOUR TURN" not in said

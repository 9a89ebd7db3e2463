"""Replays and the result screen, from records alone."""

from functools import partial

import pytest
from msgspec.structs import replace

from nopclient.model.review.replay import ReplayModel
from nopclient.model.table.timeline import Timeline
from nopclient.tui.app import NopApp
from nopclient.tui.replay.screen import ReplayScreen
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.games.deck import Deck
from nopcore.record import Unfair, replay
from tests.nopclient.tui.staged import result, staged
from tests.nopcore.records import honest_record


async def replaying(apps, record, viewer=""):
    replay = ReplayModel(Timeline(record), viewer)
    person = await apps.open(NopApp(apps.profile("fresh"), lambda app: app.attend(replay)))
    await person.sees("Move 0")
    return person, await person.is_at(ReplayScreen)


def with_terms(record, **changes):
    terms = replace(record.transcript.terms, **changes)
    return replace(record, transcript=replace(record.transcript, terms=terms))


@pytest.mark.parametrize("game", GAMES)
def test_every_step_is_what_each_seat_saw_then(game):
    record = honest_record(game)
    timeline = Timeline(record)
    for step, match in enumerate(replay(record)):
        for seat in (0, 1):
            view = timeline.view(step, seat)
            assert (view.public, view.private) == (match.public, match.private(seat))
            assert view.events == tuple(match.events) and not view.legal and not view.open_hands
    assert timeline.last == step and view.winners == record.transcript.winners


@pytest.mark.parametrize("game", GAMES)
async def test_stepping_back_shows_the_same_table_as_before(apps, game):
    anna, screen = await replaying(apps, honest_record(game), "Anna")
    start = anna.text
    await anna.press("right", "right", "right", "right")
    assert "Move 4" in anna.text and screen.table.view.seq == 4
    await anna.press("pagedown")
    assert any(screen.model.timeline.scores[screen.model.step])
    assert not any(screen.model.timeline.scores[screen.model.step - 1])
    await anna.click_on("▸|")
    assert screen.table.view.winners
    await anna.press("home", "left")
    assert anna.text == start

    await anna.press("v")
    assert "As Zoë saw it" in anna.text and screen.table.view.seat == 1
    await anna.press("a")
    assert "All cards open" in anna.text and len(screen.table.view.open_hands) == 2
    assert "YOUR TURN" not in anna.text


async def test_a_replay_plays_by_itself_to_the_end(apps, monkeypatch):
    anna, screen = await replaying(apps, honest_record())
    monkeypatch.setattr("nopclient.tui.replay.screen.PACE_SECONDS", 0.001)
    await anna.press("end", "left", "left", "left", "space")
    await anna.until(lambda: screen.model.step == screen.model.timeline.last, "the end")
    await anna.sees("Space Play")


async def test_text_from_a_file_is_only_text(apps):
    record = honest_record(names=("[/]\x1b[2J", "\u202e[@click=app.quit]" * 9))
    anna, _screen = await replaying(apps, with_terms(record, table="\x1b]2;x\x07"))
    for keys in ((), ("end",), ("g",), ("escape", "l")):
        await anna.press(*keys)
        assert "[@click" in anna.text and not {"\x1b", "\x07", "\u202e"} & set(anna.text)


def test_a_made_up_record_is_refused_in_one_line():
    record = honest_record()
    first, *rest = record.deck.cards
    deck = Deck("nop", "odd", ({**first, "name": "\x1b[2J"}, *rest))
    for bad in (
        replace(with_terms(record, deck=deck.digest), deck=deck),
        with_terms(record, options={"target": 10**9}),
        with_terms(record, options={"target": "10"}),
        with_terms(record, game="vaticano"),
        with_terms(record, game="chess"),
        replace(record, transcript=replace(record.transcript, moves=())),
    ):
        with pytest.raises(NopError, match=r"\A[^\n]+\.\Z"):
            Timeline(bad)


async def test_a_doubt_takes_the_place_of_the_fair_deal_mark(apps):
    scene = partial(result, doubt=Unfair("The seed does not fit."))
    anna = await apps.open(staged(apps.profile("fresh"), scene))
    await anna.sees("✗ This deal is in doubt. The seed does not fit.")
    assert "Fair deal" not in anna.text

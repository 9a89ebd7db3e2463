"""What holds for every registered game, over seeded random matches."""

import hashlib
import json
import pickle
from random import Random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import asdict, replace

from nopcore import chance
from nopcore.decks.builtin import builtin_deck
from nopcore.describe import describe_turn
from nopcore.errors import IllegalMove, Malformed
from nopcore.games import GAMES
from nopcore.match import Match
from nopcore.protocol.codec import pack, read_reply, unpack
from nopcore.protocol.diff import patched
from tests.nopcore.games import wire
from tests.nopcore.games.samples import matches, zones

pytestmark = pytest.mark.parametrize("name", GAMES)

GOLDEN = {
    ("nop", 1): "027da990ebaec2125d32da608235268c",
    ("vaticano", 1): "57d1f9f004a58389d940ae2a39717e99",
}
"""By the version of the rules. A new digest needs a new version, or saved matches would break."""


def every(name, nth=1):
    for game, steps in matches(name):
        for step in steps[::nth]:
            yield game, step


def legal(game, state, seat):
    return game.legal(game.public(state), game.private(state, seat), seat)


def near_misses(move, values, rng):
    """The move with each of its fields changed."""
    for field, value in asdict(move).items():
        if isinstance(value, bool):
            others = [not value]
        elif isinstance(value, tuple):
            others = [value[1:], value[::-1], value + value[:1], (*value[1:], rng.choice(values))]
        else:
            others = [-1, 10**6, *rng.sample(values, 5), *([] if value is None else [value - 1])]
        yield from (replace(move, **{field: other}) for other in others)


def test_the_samples_reach_every_kind_of_move_and_event(name):
    seen = {type(thing) for _, step in every(name) for thing in (step.move, *step.events)}
    seen |= {type(event) for _, steps in matches(name) for event in steps[0].history}
    assert seen == {*get_args(GAMES[name].move_type), *get_args(GAMES[name].event_type)}


def test_no_card_is_lost_or_doubled(name):
    for game, step in every(name):
        zones(name).check_cards(game, step.after)


def test_every_listed_move_is_accepted_and_any_other_refused_and_the_state_never_changes(name):
    rng = Random(1)
    for game, steps in matches(name):
        for step in rng.sample(steps, min(12, len(steps))):
            state, frozen = step.before, pack(step.before)
            listed = [legal(game, state, seat) for seat in range(game.seats)]
            tried = [move for moves in listed for move in moves]
            tried += [other.move for other in rng.choices(steps, k=20)]
            for move in rng.choices(tried, k=6):
                tried += near_misses(move, range(len(game.faces)), rng)
            for seat, moves in enumerate(listed):
                allowed = set(moves)
                assert len(allowed) == len(moves)
                for move in tried:
                    try:
                        game.apply(state, seat, move)
                    except IllegalMove:
                        assert move not in allowed
                    else:
                        assert move in allowed
            assert pack(state) == frozen


def test_every_match_ends_with_winners_and_has_none_before(name):
    for game, steps in matches(name):
        assert not any(game.winners(game.public(step.before)) for step in steps)
        end = game.public(steps[-1].after)
        scores = game.scores(end)
        assert {scores[seat] for seat in game.winners(end)} == {max(scores)}
        assert not any(legal(game, steps[-1].after, seat) for seat in range(game.seats))


def test_a_seat_that_may_act_stays_so_until_it_moves(name):
    for game, step in every(name):
        waiting = set(game.to_act(game.public(step.before))) - {step.seat}
        assert waiting <= set(game.to_act(game.public(step.after)))


def test_a_patched_view_always_equals_a_fresh_one(name):
    for number, (game, steps) in enumerate(matches(name)[:12]):
        seat = (*range(game.seats), None)[number % (game.seats + 1)]
        first = read_reply(wire.snapshot(game, steps[0].before, [], seat))
        public, private = first.public, first.private
        for step in steps:
            update = read_reply(wire.update(game, step.before, step.seat, step.move, seat))
            public = patched(public, update.public)
            private = patched(private, update.private) if update.private else private
            fresh = unpack(wire.snapshot(game, step.after, [], seat))
            assert pack([public, private]) == pack([fresh["public"], fresh["private"]])
            assert msgspec.convert(public, game.public_type) == game.public(step.after)
            assert msgspec.convert(update.events, list[game.event_type]) == step.events


def test_a_move_survives_the_wire_and_other_things_are_malformed(name):
    for game, step in every(name, nth=5):
        assert game.read_move(unpack(pack(step.move))) == step.move
    for junk in (None, [], [99], "pass", {"type": 0}, [1, "a", "b"], [[1]]):
        with pytest.raises(Malformed):
            game.read_move(junk)


def test_a_turn_is_described_as_plain_json_with_its_cards_spelled_out(name):
    for game, step in every(name, nth=40):
        state, seat = step.before, step.seat
        moves, public = legal(game, state, seat), game.public(state)
        turn = describe_turn(
            game, 7, seat, public, game.private(state, seat), step.events, moves, 3
        )
        assert json.loads(json.dumps(turn)) == turn
        assert list(turn) == ["type", "seq", "seat", "view", "events", "legal"]
        assert len({json.dumps(move) for move in turn["legal"]}) == len(moves)
        assert {move["decision"] for move in turn["legal"]} == {3}
        for card in turn["view"]["hand"]["cards"]:
            assert card["name"] == game.faces[card["id"]].name
        watched = describe_turn(game, 7, None, public, None, [], [], None)
        assert (watched["view"]["hand"], watched["legal"]) == (None, [])


def test_a_game_plays_the_same_in_another_process(name):
    game, steps = matches(name)[0]
    copy = pickle.loads(pickle.dumps(game))
    assert all(copy.apply(s.before, s.seat, s.move) == (s.after, s.events) for s in steps)


def test_the_same_seed_and_moves_give_the_same_match_on_every_machine(name):
    kind, digest = GAMES[name], hashlib.sha256()
    switched = {o.name: not o.default for o in kind.options if isinstance(o.default, bool)}
    for number, seats in enumerate([kind.seat_range[0], kind.seat_range[-1]] * 4):
        seed = bytes([number]) * 32
        match = Match(kind(builtin_deck(name), switched if number > 3 else {}, seats), seed)
        while match.to_act:
            seat = match.to_act[-1]
            moves = sorted(match.legal(seat), key=pack)
            events = match.play(seat, moves[chance.lot(b"moves", len(match.moves), len(moves))])
            digest.update(pack((match.public, match.private(seat), events)))
    assert digest.hexdigest()[:32] == GOLDEN[name, kind.version]

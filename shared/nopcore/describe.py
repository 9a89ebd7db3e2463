"""Views, moves and events as self-describing JSON values, for bots."""

from collections.abc import Iterable
from functools import cache
from typing import Any, get_args, get_type_hints

import msgspec

from nopcore.games.interface import AnyGame, Card

Json = dict[str, Any]


def describe_turn(
    game: AnyGame,
    seq: int,
    seat: int | None,
    public: Any,
    private: Any | None,
    events: Iterable[msgspec.Struct],
    legal: Iterable[msgspec.Struct],
    decision: int | None,
) -> Json:
    """A `view` line of `--json`, which is also what a Python bot is called with."""
    return {
        "type": "view",
        "seq": seq,
        "seat": seat,
        "view": describe_view(game, public, private),
        "events": [_describe(event, game) for event in events],
        "legal": [] if decision is None else [describe_move(move, decision) for move in legal],
    }


def describe_view(game: AnyGame, public: Any, private: Any | None) -> Json:
    """What a seat sees, with every card spelled out. A spectator has no `hand`."""
    return {
        "game": game.name,
        "options": dict(game.values),
        "to_act": list(game.to_act(public)),
        "table": _describe(public, game),
        "hand": _describe(private, game),
    }


def describe_move(move: msgspec.Struct, decision: int) -> Json:
    """A move, naming the decision that it answers. Its cards stay numbers."""
    return {"decision": decision, **_describe(move, None)}


def _describe(value: Any, game: AnyGame | None, is_card: bool = False) -> Any:
    if isinstance(value, msgspec.Struct):
        kind, fields = _layout(type(value))
        described = {name: _describe(getattr(value, name), game, cards) for name, cards in fields}
        return {"type": kind, **described} if kind else described
    if isinstance(value, tuple):
        return [_describe(item, game, is_card) for item in value]
    if is_card and game is not None and value is not None:
        face = _describe(game.faces[value], None)
        return {"id": value, **{k: v for k, v in face.items() if v != "" and k != "copies"}}
    return str(value) if isinstance(value, str) else value


@cache
def _layout(struct: type[msgspec.Struct]) -> tuple[str, list[tuple[str, bool]]]:
    """The name of a move or an event, and for each field whether it holds cards."""
    kind = getattr(struct, "json_type", "")
    hints = get_type_hints(struct, include_extras=True)
    return kind, [(name, _holds_cards(hints[name])) for name in struct.__struct_fields__]


def _holds_cards(hint: object) -> bool:
    return hint == Card or any(_holds_cards(part) for part in get_args(hint))

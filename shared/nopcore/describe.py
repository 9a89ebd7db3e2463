"""Views, moves and events as self-describing JSON values, for bots."""

from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache, lru_cache
from typing import Any, get_args, get_origin, get_type_hints

import msgspec

from nopcore.games.deck import Deck
from nopcore.games.interface import AnyGame, Card

Json = dict[str, Any]
_Writer = Callable[[Any], Any]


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
    """A `view` line of `--json`. It shares nothing with any other, so a bot may change it."""
    write = _writers(game)
    return {
        "type": "view",
        "seq": seq,
        "seat": seat,
        "view": {
            "game": game.name,
            "rules": game.version,
            "seats": game.seats,
            "options": dict(game.values),
            "to_act": list(game.to_act(public)),
            "table": write[type(public)](public),
            "hand": None if private is None else write[type(private)](private),
        },
        "events": describe_events(game, events),
        "legal": [] if decision is None else describe_moves(legal, decision),
    }


def describe_events(game: AnyGame, events: Iterable[msgspec.Struct]) -> list[Json]:
    write = _writers(game)
    return [write[type(event)](event) for event in events]


def describe_moves(moves: Iterable[msgspec.Struct], decision: int) -> list[Json]:
    """Moves, each naming the decision that it answers. Their cards stay numbers."""
    return [_MOVE_WRITERS[type(move)](move, decision) for move in moves]


def describe_move(move: msgspec.Struct, decision: int) -> Json:
    described: Json = _MOVE_WRITERS[type(move)](move, decision)
    return described


def describe_deck(deck: Deck) -> Json:
    """A deck, in the shape that the message `seated` gives it."""
    return msgspec.json.decode(msgspec.json.encode(deck), type=Json)


def describe_result(game: AnyGame, public: Any, seat: int | None, winners: Iterable[int]) -> Json:
    """The `result` line of `--json`, with the `scores` and `seat` that a Python bot also gets."""
    scores = list(game.scores(public))
    return {"type": "result", "winners": list(winners), "scores": scores, "seat": seat}


def read_described(value: Any, hint: Any) -> Any:
    """The view, move or event of the type `hint` that `value` describes.

    What describes none raises `LookupError`, `TypeError` or `ValueError`.
    """
    if isinstance(value, list):
        return tuple([read_described(item, hint) for item in value])
    if isinstance(value, dict):
        if not (structs := _structs_in(hint)):
            return value["id"]
        struct = structs[value.get("type", "")]
        return struct(*[read_described(value[name], part) for name, part in _fields(struct)])
    return enum(value) if (enum := _enum_in(hint)) else value


class _Writers(dict[type, Callable[..., Any]]):
    """For each type of struct, the function that describes it, made when first needed.

    Each is one compiled expression: walking the types anew took most of a simple bot's time.
    """

    def __init__(self, game: AnyGame | None) -> None:
        """With no game, cards stay numbers and the functions also take a decision."""
        self._names: dict[str, Any] = {"write": self}
        self._spells = game is not None
        if game is not None:
            self._names["card"] = _card_writer(game)

    def __missing__(self, struct: type[msgspec.Struct]) -> Callable[..., Any]:
        items = [] if self._spells else ["'decision': decision"]
        if kind := getattr(struct, "json_type", ""):
            items.append(f"'type': {kind!r}")
        items += [f"{name!r}: {self._code(f'it.{name}', hint)}" for name, hint in _fields(struct)]
        writer: Callable[..., Any] = eval(
            f"lambda it, decision=None: {{{', '.join(items)}}}", self._names
        )
        return self.setdefault(struct, writer)

    def _code(self, value: str, hint: Any) -> str:
        """An expression for the description of `value`, whose type is `hint`."""
        if hint == Card:
            return f"card({value})" if self._spells else value
        if get_origin(hint) is tuple:
            each = self._code("item", get_args(hint)[0])
            return f"[*{value}]" if each == "item" else f"[{each} for item in {value}]"
        if type(None) in get_args(hint):
            given = self._code(value, get_args(hint)[0])
            return value if given == value else f"(None if {value} is None else {given})"
        if _structs_in(hint):
            return f"write[type({value})]({value})"
        return f"str({value})" if _enum_in(hint) else value


_MOVE_WRITERS = _Writers(None)
_writers = lru_cache(maxsize=8)(_Writers)


def _card_writer(game: AnyGame) -> _Writer:
    """A function that describes a card as its `id` and a new copy of its row of the deck."""
    cards = []
    for card, face in enumerate(game.faces):
        row = msgspec.json.decode(msgspec.json.encode(face))
        kept = {key: value for key, value in row.items() if value != "" and key != "copies"}
        cards.append({"id": card, **kept})
    lists = {key for card in cards for key, value in card.items() if isinstance(value, list)}
    if not lists:
        return lambda card: cards[card].copy()

    def write(card: Card) -> Json:
        copy = cards[card].copy()
        for key in lists:
            copy[key] = copy[key].copy()
        return copy

    return write


@cache
def _fields(struct: type[msgspec.Struct]) -> list[tuple[str, Any]]:
    hints = get_type_hints(struct, include_extras=True)
    return [(name, hints[name]) for name in struct.__struct_fields__]


def _types_in(hint: Any) -> list[type]:
    inner = [kind for part in get_args(hint) for kind in _types_in(part)]
    return [hint] if isinstance(hint, type) else inner


@cache
def _structs_in(hint: Any) -> dict[str, type[msgspec.Struct]]:
    """The structs that a hint allows, by their `type` in JSON."""
    structs = [kind for kind in _types_in(hint) if issubclass(kind, msgspec.Struct)]
    return {getattr(struct, "json_type", ""): struct for struct in structs}


@cache
def _enum_in(hint: Any) -> type[Enum] | None:
    return next((kind for kind in _types_in(hint) if issubclass(kind, Enum)), None)

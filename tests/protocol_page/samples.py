"""The test vector and the sample conversation, from the real rules and the real server."""

import json
import re
import tempfile
from pathlib import Path

import msgpack

from nopcore import chance
from nopcore.decks.choose import game_for
from nopcore.match import Match
from nopcore.record import pledge_of, seed_of
from tests.world import World

SECRET, SHARE = "00" * 32, "01" * 32


def vector():
    seed = seed_of(SECRET, [SHARE, None])
    nop, vaticano = (Match(game_for(name, 2, {}, None), seed) for name in ("nop", "vaticano"))
    rows = {
        "the server's secret": SECRET,
        "the share of seat 0": SHARE,
        "the share of seat 1": "nil: it is a bot",
        "the pledge of seat 0": pledge_of(SHARE),
        "the seed": seed.hex(),
        "draw 0, a lot among 1000": chance.lot(seed, 0, 1000),
        "draw 1, 0 to 9 shuffled": list(chance.shuffled(seed, 1, range(10))),
        "NOP's digest": nop.game.deck.digest,
        "  first": nop.public.first,
        **{
            f"  seat {s}": f"cards {[*nop.private(s).cards]}, reserve {[*nop.private(s).reserve]}"
            for s in (0, 1)
        },
        "  the first card drawn": nop.state.pile[-1],
        "Vaticano's digest": vaticano.game.deck.digest,
        "  guards": vaticano.public.guards,
        "  teams": [[fighter.card for fighter in team] for team in vaticano.public.teams],
        "  each seat's cards": [list(vaticano.private(seat).cards) for seat in (0, 1)],
    }
    return ["```text", *(f"{label:26}{value}" for label, value in rows.items()), "```"]


def _short(value, shown, key=""):
    """Hashes and a deck's rows are cut short. Long parts that have been `shown` are left out."""
    if key in ("options", "terms"):
        if value in shown:
            return "…"
        shown.append(value)
    if isinstance(value, dict):
        return {key: _short(part, shown, key) for key, part in value.items()}
    if isinstance(value, list):
        return [value[0], "…"] if key == "cards" else [_short(item, shown) for item in value]
    return value[:6] + "…" if isinstance(value, str) and len(value) == 64 else value


def _line(arrow, message, shown):
    text = json.dumps(_short(message, shown), ensure_ascii=False).replace('"…"', "…")
    return f"{arrow} " + re.sub(r'"([0-9]+)":', r"\1:", text)


def conversation():
    lines, shown, latest = [], [], {}

    def hear(data):
        reply = msgpack.unpackb(data, strict_map_key=False)
        lines.append(_line("←", reply, shown))
        latest[reply["type"] if isinstance(reply, dict) else "update"] = reply

    def send(message):
        lines.append(_line("→", message, shown))
        window.up.append(msgpack.packb(message))
        world.settle()
        while world.clock.ring_next(world.clock.now + 0.1):
            world.settle()

    with tempfile.TemporaryDirectory() as folder:
        world = World(Path(folder))
        window = world.window("Anna").connect()
        window.up.clear()
        window.session.receive = hear
        send({"type": "hello", "version": 1, "name": "Anna", "features": ["legal"]})
        setup = {"game": "nop", "seats": 2, "bots": 1, "options": {"pace": "0"}}
        send({"type": "create", "table": "Kitchen", "setup": setup})
        match = latest["ask-pledge"]["match"]
        send({"type": "pledge", "match": match, "pledge": pledge_of(SHARE)})
        send({"type": "reveal", "match": match, "share": SHARE})
        for _ in range(2):
            send([match, latest["legal"]["decision"], latest["legal"]["moves"][0]])
        send({"type": "resign", "match": match})
        world.journal.close()
    return ["```text", *lines, "```"]

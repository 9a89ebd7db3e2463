"""docs/protocol.md is true, and is enough to write a client from."""

import hashlib
import json
import os
import struct

import msgpack
import pytest

from tests.protocol_page.page import PAGE, regenerated
from tests.raw import Raw


def test_the_generated_parts_are_up_to_date():
    assert PAGE.read_text("utf-8") == regenerated(), "Run scripts/protocol."


def words(seed, draw):
    stream = hashlib.shake_256(seed + draw.to_bytes(4, "big")).digest(8000)
    return (word for (word,) in struct.iter_unpack(">Q", stream))


def shuffled(seed, draw, cards):
    cards, each = list(cards), words(seed, draw)
    for place in range(len(cards) - 1, 0, -1):
        other = next(each) % (place + 1)
        cards[place], cards[other] = cards[other], cards[place]
    return cards


def first_hand(game, rows, seed):
    """Of seat 0, dealt as the page says and with none of the project's code."""
    cards = [row for row in rows if row["type"] != "legend" for _ in range(row.get("copies", 1))]

    def of(kind, side=None):
        return [
            n for n, card in enumerate(cards) if (card["type"], card.get("side")) == (kind, side)
        ]

    if game == "nop":
        return shuffled(seed, 2, of("production"))[:3]
    return shuffled(seed, 3, of("weapon", ["guards", "shadows"][next(words(seed, 0)) % 2]))[:5]


@pytest.mark.parametrize("game", ["nop", "vaticano"])
def test_a_client_with_no_rules_plays_a_match_and_checks_its_deal(server, game):
    share, heard, decisions = os.urandom(32), {}, []
    with Raw(server) as client:
        assert (
            "legal" in client.ask("hello", version=1, name="Anna", features=["legal"])["features"]
        )
        setup = {"game": game, "seats": 2, "bots": 1, "options": {"pace": "0"}}
        client.send("create", table="", setup=setup)
        while "result" not in heard:
            if isinstance(message := client.receive(), list):
                continue
            heard.setdefault(message["type"], message)
            match message:
                case {"type": "ask-pledge", "match": number}:
                    pledge = hashlib.sha256(b"nop pledge" + share).hexdigest()
                    client.send("pledge", match=number, pledge=pledge)
                case {"type": "proposed"}:
                    client.send("reveal", match=number, share=share.hex())
                case {"type": "legal", "decision": decision, "moves": moves}:
                    decisions.append(decision)
                    client.socket.send(msgpack.packb([number, decision, moves[0]]))
                case {"type": "refused"}:
                    pytest.fail(message["message"])
    assert decisions == list(range(len(decisions)))
    rows, transcript = heard["seated"]["deck"]["cards"], heard["result"]["transcript"]
    compact = json.dumps(rows, separators=(",", ":"), sort_keys=True, ensure_ascii=False)
    assert hashlib.sha256(compact.encode()).hexdigest() == transcript["terms"]["deck"]
    assert transcript["shares"] == [share.hex(), None]
    seed = hashlib.sha256(b"nop seed" + bytes.fromhex(transcript["secret"]) + share).digest()
    assert heard["snapshot"]["private"][0] == first_hand(game, rows, seed)

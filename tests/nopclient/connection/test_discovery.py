"""Searches of stand-ins on loopback. Real broadcasts are in e2e/test_lan.py."""

import asyncio
import os
from contextlib import ExitStack

import pytest

from nopclient.connection import discovery
from nopcore.protocol.beacon import Answer, pack_answer, read_query


class StandIn(asyncio.DatagramProtocol):
    def __init__(self, answers):
        self._answers = answers

    def connection_made(self, transport):
        self._transport = transport

    def datagram_received(self, data, sender):
        for answer in self._answers(read_query(data).nonce):
            self._transport.sendto(
                answer if isinstance(answer, bytes) else pack_answer(answer), sender
            )


@pytest.fixture
async def stand_in():
    with ExitStack() as stack:

        async def start(answers, ip="127.0.0.1"):
            transport, _ = await asyncio.get_running_loop().create_datagram_endpoint(
                lambda: StandIn(answers), local_addr=(ip, 0)
            )
            stack.callback(transport.abort)
            return transport.get_extra_info("sockname")

        yield start


async def test_whatever_is_answered_only_short_clean_text_and_small_numbers_are_listed(stand_in):
    def answers(nonce):
        yield from (b"", b"NOP!", b"NOP!\xdd\xff\xff\xff\xff", b"NOP!" + b"\x91" * 400)
        yield Answer(b"not ours", 1, b"a" * 32, "replayed")
        yield Answer(nonce, 1, b"b" * 32, "x" * 5000)
        yield Answer(nonce, 1, b"c" * 32, "\x1b]2;\x07\u202e[/]\n" + "y" * 99, -5, 2**63 - 1)

    (found,) = await discovery.search([await stand_in(answers)])
    assert (found.name, found.tables, found.players) == ("]2;[/] " + "y" * 33, 0, 99_999)


async def test_a_host_that_claims_to_be_many_servers_hides_no_other(stand_in):
    def many(nonce):
        return [Answer(nonce, 1, os.urandom(32), "fake") for _ in range(discovery.MOST_FOUND)]

    def one(nonce):
        return [Answer(nonce, 1, bytes(32), "attic", 1, 2, True)]

    targets = [await stand_in(many, "127.0.0.2"), await stand_in(one), await stand_in(one)]
    attic, *others = await discovery.search(targets)
    assert (attic.name, attic.tables, attic.players, attic.password) == ("attic", 1, 2, True)
    assert [found.name for found in others] == ["fake"] * discovery.MOST_FROM_A_HOST


async def test_a_lost_question_is_asked_again(stand_in):
    asked = []

    def deaf_at_first(nonce):
        asked.append(nonce)
        return [Answer(nonce, 1, b"k" * 32)] if len(asked) > 1 else []

    assert (await discovery.ask_key(*await stand_in(deaf_at_first))).key == b"k" * 32

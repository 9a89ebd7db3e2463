import heapq
from collections import deque
from random import Random

from nopclient.connection.backoff import LONGEST_SECONDS, Backoff
from nopcore.protocol.limits import SILENCE_SECONDS
from nopserver.requests import commands
from tests.world import World


def time_to_come_back(players, told, handshakes_a_second):
    """At a server that does handshakes in turn, also those whose clients have given up."""
    rng, tries, queue = Random(0), [], deque()
    for number in range(players):
        backoff = Backoff(told, rng)
        backoff.failed(0)
        heapq.heappush(tries, (backoff.wait(), number, backoff))
    for step in range(300 * handshakes_a_second):
        now = step / handshakes_a_second
        while tries and tries[0][0] <= now:
            queue.append(attempt := heapq.heappop(tries))
            if len(queue) > SILENCE_SECONDS * handshakes_a_second:
                attempt[2].failed(SILENCE_SECONDS)
                heapq.heappush(tries, (now + SILENCE_SECONDS + attempt[2].wait(), *attempt[1:]))
        if queue:
            queue.popleft()
        elif not tries:
            return now
    return None


def test_a_crowd_gets_back_to_a_slow_server_only_because_it_is_paced():
    # A tenth of the crowd, at a tenth of what a server does with a third of its CPU.
    assert time_to_come_back(1000, told=0, handshakes_a_second=16) is None
    assert time_to_come_back(1000, told=10_000, handshakes_a_second=16) is not None


def test_without_a_crowd_no_wait_is_long_and_the_first_is_always_short():
    assert Backoff(10_000, Random(0)).wait() <= 0.1
    backoff = Backoff(0, Random(0))
    for _ in range(20):
        backoff.failed(SILENCE_SECONDS)
        assert backoff.wait() <= LONGEST_SECONDS


def test_clients_hear_of_a_crowd_when_they_ping(tmp_path, monkeypatch):
    monkeypatch.setattr(commands, "CROWD", 2)
    world = World(tmp_path)
    anna = world.arrive("Anna")
    world.wait(5)
    assert anna.session.crowd == 0
    world.arrive("Bruno")
    world.wait(5)
    assert anna.session.crowd == 2
    world.journal.close()

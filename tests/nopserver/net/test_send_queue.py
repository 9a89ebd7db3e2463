"""What libzmq holds for a reader is limited in bytes."""

import pytest
import zmq

from nopserver.net.send_queue import MARK_BYTES, UNSENT_BYTES, SendQueue, hoarders
from tests.processes import PATIENCE, wait_for


@pytest.fixture
def pair():
    """Within a process a message stays in libzmq until it is read."""
    with zmq.Context() as context:
        context.linger, context.rcvtimeo = 0, PATIENCE * 1000
        with context.socket(zmq.PAIR) as sender, context.socket(zmq.PAIR) as reader:
            sender.bind("inproc://pair")
            reader.connect("inproc://pair")
            yield sender, reader


def offer(queue, sender, size):
    if (message := queue.admit(bytes(size))) is not None:
        sender.send(message, copy=False)
    return message is not None


@pytest.mark.parametrize("size", [2000, 100_000, 3_000_000])
def test_a_reader_that_stalls_gets_nothing_more_until_it_has_read_it_all(pair, size):
    (sender, reader), queue = pair, SendQueue()
    taken = sum(offer(queue, sender, size) for _ in range(3 + 2 * UNSENT_BYTES // size))
    assert UNSENT_BYTES - MARK_BYTES < taken * size <= UNSENT_BYTES + size
    assert not offer(queue, sender, 10)
    for _ in range(taken):
        reader.recv()
    wait_for(lambda: offer(queue, sender, size))


def test_when_all_together_hold_too_much_the_longest_queues_are_named(pair):
    queues = {size: SendQueue() for size in (50_000, 200_000, 100_000, 100)}
    for size, queue in queues.items():
        offer(queue, pair[0], size)
    assert list(hoarders(queues, 350_000)) == []
    assert list(hoarders(queues, 60_000)) == [200_000, 100_000]


def test_the_largest_deck_does_not_hold_up_what_follows_it(pair):
    queue = SendQueue()
    assert all(offer(queue, pair[0], size) for size in (2_000_000, 300, 100_000, 5000))

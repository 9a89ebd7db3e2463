"""How long a client waits before each try to reconnect."""

from random import Random

FIRST_SECONDS, LONGEST_SECONDS = 0.1, 3.0
ARRIVALS_A_SECOND = 300
"""What a server takes back with room to spare."""
SLOW_SECONDS = 2.0
"""A try that fails sooner has found no server. A later one may have found it overrun."""
MOST_CAUTION = 4


class Backoff:
    """Waits that grow, and are uneven, so that a restarted server is not met by everyone at once.

    A `crowd` waits longer, and longer still after slow failures. Otherwise its handshakes would
    all share the server, all run out of time together, and all begin again, for ever.
    """

    def __init__(self, crowd: int, rng: Random) -> None:
        self._rng, self._spread = rng, crowd / ARRIVALS_A_SECOND
        self._wait, self._caution = FIRST_SECONDS, 0

    def wait(self) -> float:
        """The seconds until the next try.

        The first is prompt, as the fault may be this client's.
        """
        spread = self._caution * self._spread
        return self._wait * self._rng.uniform(0.5, 1) + spread * self._rng.random()

    def failed(self, after_seconds: float) -> None:
        self._wait = min(2 * self._wait, LONGEST_SECONDS)
        self._caution = max(1, self._caution)
        if after_seconds > SLOW_SECONDS:
            self._caution = min(2 * self._caution, MOST_CAUTION)

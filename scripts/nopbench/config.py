"""How long and how large a run is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RunConfig:
    """The rounds, durations and sizes of one run of the benchmark.

    Times are in seconds. `shrink` divides the sizes of the large runs.
    """

    peers: bool
    rounds: int = 5
    warm: float = 5
    measure: float = 8
    solo: float = 4
    shrink: int = 1

    @classmethod
    def quick(cls, peers: bool) -> "RunConfig":
        return cls(peers, rounds=1, warm=1, measure=2, solo=1.5, shrink=10)

"""95% intervals for shares and means, each as `[low, high]`."""

from collections.abc import Sequence
from math import fsum, sqrt

_Z = 1.96


def wilson(wins: float, trials: int) -> list[float]:
    """Wilson's interval for a share, which stays sound near 0 and 1.

    >>> [round(end, 4) for end in wilson(81, 263)]
    [0.2553, 0.3662]
    """
    middle = wins + _Z**2 / 2
    reach = _Z * sqrt(wins * (trials - wins) / trials + _Z**2 / 4)
    return [min(1.0, max(0.0, end / (trials + _Z**2))) for end in (middle - reach, middle + reach)]


def mean_interval(mean: float, sd: float, size: int) -> list[float]:
    """The normal approximation, for the mean of a sample of this size."""
    return [mean + side * _Z * sd / sqrt(size) for side in (-1, 1)]


def clustered(groups: Sequence[tuple[float, int]]) -> list[float]:
    """The interval for a share whose trials come in groups, each given as its wins and its size.

    The trials of a group are not independent, so the spread is measured between the groups.
    """
    trials = sum(size for _, size in groups)
    share = fsum(wins for wins, _ in groups) / trials
    squares = fsum((wins - share * size) ** 2 for wins, size in groups)
    if not squares:
        # Every group has the same share, so there is no spread to go by.
        return wilson(share * len(groups), len(groups))
    reach = _Z * sqrt(squares) / trials
    return [max(0.0, share - reach), min(1.0, share + reach)]


def spell_interval(shares: Sequence[float]) -> str:
    """An interval of shares, for a report.

    >>> spell_interval([0.25, 0.5])
    '25.0% to 50.0%'
    """
    return f"{shares[0]:.1%} to {shares[1]:.1%}"

"""Arithmetic on floats that gives the same bits on every version of Python and every platform.

A bot must make the same move everywhere, and a last digit can break a tie. The operators
`+ - * /` and `sqrt` are exactly specified. `sum` changed in Python 3.12, and `exp`, `log` and `**`
come from the platform's C library.
"""

from collections.abc import Iterable
from functools import reduce
from operator import add


def total(numbers: Iterable[float]) -> float:
    """The numbers added from left to right.

    >>> total([0.1] * 10)
    0.9999999999999999
    """
    return reduce(add, numbers, 0.0)


def exp(power: float) -> float:
    """e to a power, which is cut to between -20 and 20. It is right to 1 part in 10,000.

    >>> round(exp(1), 5), round(exp(-2), 5)
    (2.71828, 0.13534)
    """
    small = max(-20.0, min(20.0, power)) / 256
    value = 1 + small * (1 + small * (0.5 + small * (1 / 6 + small / 24)))
    for _ in range(8):
        value *= value
    return value

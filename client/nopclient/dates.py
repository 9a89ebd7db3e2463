"""Moments in Unix seconds as dates, by the local clock."""

import time


def plausible_time(moment: int) -> int:
    """A moment that the calendar can take. A record or a server may give any number."""
    return min(abs(moment), 2**32)


def local_time(moment: int, layout: str) -> str:
    return time.strftime(layout, time.localtime(plausible_time(moment)))


def day(moment: int) -> str:
    return local_time(moment, "%Y-%m-%d")


def date_and_time(moment: int) -> str:
    return local_time(moment, "%Y-%m-%d %H:%M")

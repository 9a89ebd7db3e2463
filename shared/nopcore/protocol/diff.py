"""The difference between two views, and how to apply it.

A view is nested arrays of scalars, and never holds a map. So in a patch a map means "change these
places of the array", where the place just past the end appends, and all else replaces.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

Patch = dict[int, Any]


def diff(old: Any, new: Any) -> Patch:
    """The patch between two Structs of one type, or to a tuple from one that is no longer.

    >>> diff((1, (2, 3), (4, 5)), (1, (2, 9, 8), (4,)))
    {1: {1: 9, 2: 8}, 2: (4,)}
    """
    if type(new) is not tuple:
        old, new = astuple(old), astuple(new)
    patch: Patch = {}
    place = 0
    for was in old:
        now = new[place]
        # States share what a move did not touch, so most places end at the first test.
        if was is not now and was != now:
            kind = type(now)
            if kind is tuple:
                nested = type(was) is tuple and 0 < len(was) <= len(now)
            else:
                nested = kind is not int and kind is type(was) and isinstance(now, Struct)
            patch[place] = diff(was, now) if nested else now
        place += 1
    while place < len(new):
        patch[place] = new[place]
        place += 1
    return patch


def patched(old: Any, patch: Patch) -> list[Any]:
    """A copy of an array with a patch applied.

    >>> patched([1, [2, 3], [4, 5]], {1: {1: 9, 2: 8}, 2: [4]})
    [1, [2, 9, 8], [4]]
    """
    new = list(old)
    for place, change in patch.items():
        if place == len(new):
            new.append(change)
        else:
            new[place] = patched(new[place], change) if isinstance(change, dict) else change
    return new

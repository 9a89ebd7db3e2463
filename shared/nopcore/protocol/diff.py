"""The difference between two views, and how to apply it.

A view is nested arrays of scalars, and never holds a map. So in a patch a map means "change these
places of the array", where the place just past the end appends, and all else replaces.
"""

from typing import Any

from msgspec.structs import astuple

Patch = dict[int, Any]


def diff(old: Any, new: Any) -> Patch:
    """The patch between two Structs of one type, or two tuples of one length.

    >>> diff((1, ((2,), (3,)), (4, 5), (6, 7)), (1, ((2,), (9,)), (4, 5, 8), (6, 0)))
    {1: {1: (9,)}, 2: {2: 8}, 3: (6, 0)}
    """
    if type(new) is not tuple:
        old, new = astuple(old), astuple(new)
    patch: Patch = {}
    place = 0
    for was in old:
        # States share what a move did not touch, so most places end at the first test.
        if was is not new[place] and was != (now := new[place]):
            patch[place] = _change(was, now) if type(now) is tuple else now
        place += 1  # noqa: SIM113 - `enumerate` is slower.
    return patch


def _change(was: Any, now: tuple[Any, ...]) -> Patch | tuple[Any, ...]:
    """Numbers go whole unless they were only added to: a search would save a byte or two."""
    if type(was) is not tuple or not was:
        return now
    size = len(was)
    if size == len(now):
        return now if size == 1 or type(now[0]) is int else diff(was, now)
    return dict(enumerate(now[size:], size)) if now[:size] == was else now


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

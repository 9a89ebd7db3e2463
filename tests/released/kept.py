"""Finding what each release left here, and comparing it with what is said today."""

import json
from pathlib import Path

import pytest

MAY_CHANGE = {"ended", "message", "template", "values"}


def still_says(now, then):
    """Maps may have gained keys, and arrays items at their end."""
    if isinstance(then, dict):
        kept = then.keys() - MAY_CHANGE
        return isinstance(now, dict) and all(k in now and still_says(now[k], then[k]) for k in kept)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) >= len(then) and all(map(still_says, now, then))
    return now == then


def same_shape(now, then):
    """Each key is still there, with the same kind of value. A list is judged by its first item."""
    if isinstance(then, dict):
        return all(key in now and same_shape(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and all(map(same_shape, now[:1], then[:1]))
    return type(now) is type(then) or {type(now), type(then)} == {int, float}


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def in_each_release(argument, folder="."):
    """Runs a test on that folder of every release that has it."""
    releases = [path for path in Path(__file__).parent.glob("*.*.*/") if (path / folder).is_dir()]
    cases = [pytest.param(path / folder, id=path.name) for path in sorted(releases)]
    return pytest.mark.parametrize(argument, cases)

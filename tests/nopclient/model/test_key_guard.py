"""Which presses of a key commit a move."""

import pytest

from nopclient.model.key_guard import KeyGuard
from tests.world import Clock


def moves_made(presses, answered_in=0.02, new_screen=False):
    """When each move is made. The first decision is shown at 0, and each next one soon after."""
    clock, made = Clock(), []
    guard = KeyGuard(clock.call_later)
    guard.decision_shown(0, new_screen)

    def move():
        made.append(round(clock.now, 2))
        clock.call_later(answered_in, lambda: guard.decision_shown(clock.now))

    for at, key in [*presses, (99, "")]:
        while clock.ring_next(at):
            pass
        clock.now = at
        guard.pressed(key, at)
        if key == "enter":
            guard.commit(move)
    return made


@pytest.mark.parametrize("delay", [0.2, 0.5, 0.66, 0.9])
@pytest.mark.parametrize("interval", [0.03, 0.09, 0.12])
def test_a_key_held_for_three_seconds_makes_one_move(delay, interval):
    repeats = [(1 + delay + n * interval, "enter") for n in range(int(2.5 / interval))]
    assert moves_made([(1, "enter"), *repeats]) == [1]


def test_a_bounce_makes_one_move():
    assert moves_made([(1, "enter"), (1.08, "enter")]) == [1]


def test_a_key_from_before_the_decision_was_shown_makes_none():
    assert moves_made([(-0.2, "2"), (-0.1, "enter")]) == []
    assert moves_made([(0.05, "enter")]) == []
    assert moves_made([(0.3, "enter")], new_screen=True) == []


def test_picking_and_confirming_is_never_slowed():
    quick = [(0.01, "2"), (0.02, "enter"), (0.06, "h"), (0.07, "enter")]
    assert moves_made(quick, new_screen=True) == [0.02, 0.07]


def test_a_quick_run_of_deliberate_presses_loses_none():
    assert moves_made([(at, "enter") for at in (1, 1.3, 1.7, 3)]) == [1, 1.45, 1.85, 3]


def test_another_key_lets_a_waiting_press_go_first():
    assert moves_made([(1, "enter"), (1.3, "enter"), (1.35, "3")]) == [1, 1.35]

"""Keys and clicks for a running app. They wait for its queues to empty, never for the clock.

`Pilot` sleeps until the process looks idle, which is slow, and a guess on a busy machine.
This is the only file of the tests that touches Textual's private API.
"""

import asyncio

from rich.cells import cell_len
from textual import events
from textual.app import App
from textual.keys import _character_to_key, key_to_character

UNHURRIED = 2.0
_last_input = 0.0


async def settle(app):
    """Return once every message has been handled, and every screen laid out."""
    quiet = 0
    while quiet < 8 and app.is_running and app._exception is None:
        await asyncio.sleep(0)
        nodes = [
            node for screen in app.screen_stack for node in screen.walk_children(with_self=True)
        ]
        busy = not all(node.is_mounted for node in nodes) or any(
            node.message_queue_size or node._next_callbacks for node in (app, *nodes)
        )
        quiet = 0 if busy or app._batch_count or _flush(app) else quiet + 1


def _flush(app):
    """Do at once what would be done at the next frame."""
    if app._resize_event is not None:
        app._check_resize()
        return True
    screen = app.screen
    due = screen._layout_required or screen._repaint_required
    if due or screen._dirty_widgets or screen._callbacks:
        screen._on_timer_update()
        return True
    return False


def stamped(event, gap):
    """As if it came `gap` seconds after the last input, however quickly the test runs."""
    global _last_input
    event.time = _last_input = (
        _last_input + gap if gap < UNHURRIED else max(_last_input, event.time) + gap
    )
    return event


async def press(app, *keys, gap=UNHURRIED):
    for key in keys:
        app.post_message(key_event(key, gap))
        await settle(app)


def key_event(key, gap=UNHURRIED):
    if len(key) == 1:
        return stamped(events.Key(_character_to_key(key), key), gap)
    return stamped(events.Key(key, key_to_character(key)), gap)


async def mouse(app, kind, x, y, button=0, gap=0):
    event = kind(None, x, y, 0, 0, button, False, False, False, screen_x=x, screen_y=y)
    app.post_message(stamped(event, gap))
    await settle(app)


async def click(app, x, y, button=1, gap=UNHURRIED):
    await mouse(app, events.MouseDown, x, y, button, gap)
    await mouse(app, events.MouseUp, x, y, button)


async def click_text(app, text, button=1, last=False):
    """Click on the first place where the screen shows a text, or on the `last`."""
    found = [
        (cell_len(line[: line.index(text)]), y)
        for y, line in enumerate(screen_text(app).split("\n"))
        if text in line
    ]
    assert found, f"{text!r} is not on the screen:\n{screen_text(app)}"
    await click(app, *found[-1 if last else 0], button)


async def resize(app, width, height):
    app._driver._size = (width, height)
    size = events.Size(width, height)
    app.post_message(events.Resize(size, size))
    await settle(app)


def screen_text(app):
    return "\n".join(strip.text for strip in strips(app))


def strips(app):
    return app.screen._compositor.render_strips()


def active(app):
    """Textual finds "the" app in a context variable, which holds whichever started last."""
    return app._context()


def crash_of(app):
    return app._exception


def has_exited(app):
    return app._exit


def running_timers(widget):
    nodes = widget.walk_children(with_self=True)
    return [timer for node in nodes for timer in node._timers if timer._active.is_set()]


def draw_frame(screen):
    screen._on_timer_update()


def record_updates(monkeypatch, record):
    """Call `record` with each update that any app would send to its terminal."""
    monkeypatch.setattr(App, "_display", lambda app, screen, update: update and record(update))

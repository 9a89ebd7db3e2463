"""Keeps the garbage collector out of a command's imports."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def importing() -> Iterator[None]:
    """Stop the collector, and hide from it all that is made meanwhile: modules never die."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()

"""Keeps Python's garbage collector out of the way of work that makes millions of objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collected_once() -> Iterator[None]:
    """One pass over the new objects at the end; left alone, the collector takes a quarter of a class analysis."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.collect(0)
        if was_enabled:
            gc.enable()

"""Keeps Python's garbage collector out of the way of work that makes millions of objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

_ROUNDS_BETWEEN_FULL_PASSES = 12
_rounds = count(1)


@contextmanager
def collected_once(long_lived: bool = False) -> Iterator[None]:
    """One pass over the new objects at the end; left alone, the collector takes a quarter of the time.

    That starves Python's own full passes, so work that a `long_lived` process repeats makes one now and then.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        is_due = long_lived and next(_rounds) % _ROUNDS_BETWEEN_FULL_PASSES == 0
        gc.collect(2 if is_due else 0)
        if was_enabled:
            gc.enable()

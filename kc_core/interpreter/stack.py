"""Deep recursion without raising Python's recursion limit, which is the whole process's.

Each thread counts its own frames, so a run that nears the limit goes on in a new thread while the old one waits.
"""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from kc_core.interpreter.stops import Abstained

_RESERVE = 450  # Python frames, for the calls that are made between two checks

T = TypeVar("T")


def is_stack_low() -> bool:
    try:
        sys._getframe(min(sys.getrecursionlimit(), 1000) - _RESERVE)  # a higher limit may be more than C's stack holds
    except ValueError:
        return False
    return True


def on_new_stack(function: Callable[..., T], *arguments: Any) -> T:
    results: list[T] = []
    failures: list[BaseException] = []

    def work() -> None:
        try:
            results.append(function(*arguments))
        except BaseException as failure:
            failures.append(failure)

    thread = threading.Thread(target=work, daemon=True)
    try:
        thread.start()
    except RuntimeError:
        raise Abstained("it recurses too deeply for this computer") from None
    thread.join()
    if failures:
        raise failures.pop().with_traceback(None)  # or it would keep every frame of the recursion alive
    return results[0]

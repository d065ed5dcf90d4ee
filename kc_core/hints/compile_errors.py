"""A file's compile errors, each told in the report of the method that it stops."""

from __future__ import annotations

from collections.abc import Sequence

from kc_core.hints.assessing import INCOMPLETE, Assessment
from kc_core.hints.results import MethodReport, State
from kc_core.java.errors import CompileError
from kc_core.java.outline import Method
from kc_core.java.positions import Lines
from kc_core.java.syntax import Span


def error_text(error: CompileError, text: str) -> str:
    return f"does not compile: line {Lines(text).position(error.span.start)[0] + 1}: {error.sentence}"


def stopped_methods(methods: Sequence[Method], errors: Sequence[CompileError], text: str) -> dict[Method, Assessment]:
    """An error outside every method stops them all. One of syntax does not, as it may only be a brace left open."""
    stopped: dict[Method, Assessment] = {}
    for error in reversed(errors):
        at = error.span.start
        users = [method for method in methods if any(piece.start <= at <= piece.end for piece in method.pieces)]
        holders = [method for method in users if method.span.start <= at <= method.span.end]
        if holders and (unit := holders[0].unit()) and unit.is_stub and not holders[0].callers:
            continue  # an empty method is not started, and that says more than its missing return
        broken = [method for method in methods if error.is_syntax and method.unit() is None]
        if broken and not set(holders) & set(broken):
            holders = users = broken
        elif not holders:
            holders = sorted(methods, key=lambda method: abs(method.span.start - at))
            users = users if error.is_syntax else list(methods)
        stopped = dict.fromkeys(users, INCOMPLETE) | stopped
        stopped.update(dict.fromkeys(holders[:1], Assessment(State.INCOMPLETE, error_text(error, text))))
    return stopped


def report_without_methods(error: CompileError, text: str) -> MethodReport:
    return MethodReport("", error.span, Span(0, len(text)), State.INCOMPLETE, error_text(error, text))

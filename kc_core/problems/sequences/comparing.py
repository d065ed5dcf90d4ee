"""Whether a step did what its example asks."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from kc_core.interpreter.shapes import Value
from kc_core.interpreter.world import Event
from kc_core.problems.console.output import lines_of
from kc_core.problems.console.wording import Expected, Wording
from kc_core.problems.sequences.members import Member
from kc_core.problems.sequences.steps import OBJECT, UNSEEN, Effect, Step

Aspect = Literal["throws", "returns", "prints", "after"]
_TOLERANCE = 1e-6  # right solutions add in different orders, and some use float


@lru_cache(maxsize=8192)
def expected_text(wording: Wording, text: str) -> Expected:
    return Expected(wording, text, "")


def first_difference(member: Member, step: Step, at: int, effect: Effect, literals: frozenset[str]) -> Aspect | None:
    """`at` is the step's place, and `literals` are the program's fixed words."""
    if effect.thrown or step.throws:
        return None if effect.thrown and effect.thrown.name == step.throws else "throws"
    if step.returns and not _returns_alike(member, step, at, effect, literals):
        return "returns"
    if step.prints is not None and not _says_alike(member.wording, step.prints, effect.events, literals):
        return "prints"
    if step.after is not None and not same(list(effect.after or ()), list(step.after), at):
        return "after"
    return None


def returns_text(member: Member) -> bool:
    """Its result is for people to read, so it is compared as printed text is."""
    return member.name == "toString"


def as_events(text: Value) -> list[Event]:
    return [Event("print", text, None)] if isinstance(text, str) else []


def same(got: Value, expected: Value, at: int) -> bool:
    """Where a new object is expected, only later calls on it can tell."""
    if got == expected:
        return isinstance(got, bool) == isinstance(expected, bool)
    if isinstance(got, list) and isinstance(expected, list):
        return len(got) == len(expected) and all(same(*pair, at) for pair in zip(got, expected, strict=True))
    if isinstance(got, dict) and isinstance(expected, dict) and OBJECT in got and OBJECT in expected:
        return expected[OBJECT] in (at, UNSEEN)
    if float in (type(got), type(expected)) and {type(got), type(expected)} <= {int, float}:
        return math.isclose(got, expected, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)
    return False


def _returns_alike(member: Member, step: Step, at: int, effect: Effect, literals: frozenset[str]) -> bool:
    [expected] = step.returns
    if effect.is_void:
        return False
    if step.any_order and isinstance(effect.value, list):
        return same(sorted(effect.value, key=repr), sorted(expected, key=repr), at)
    if returns_text(member) and isinstance(expected, str) and isinstance(effect.value, str):
        return effect.value == expected or _says_alike(member.wording, expected, as_events(effect.value), literals)
    return same(effect.value, expected, at)


def _says_alike(wording: Wording | None, text: str, events: Sequence[Event], literals: frozenset[str]) -> bool:
    if "".join(event.text for event in events) == text:
        return True
    if wording is None:
        return False
    expected, lines = expected_text(wording, text), lines_of(events)
    return expected.is_found_in(lines) and not expected.surplus(lines, literals)

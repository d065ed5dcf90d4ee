"""Calls whose answer a statement probably leaves open, even though the solutions at hand agree on it."""

import re
from collections.abc import Sequence

from kc_core.course.console.agreement import FEWEST_FOR_LABELS
from kc_core.course.methods.scope import picks_among_equals
from kc_core.interpreter.shapes import Value
from kc_core.problems.sequences.comparing import returns_text
from kc_core.problems.sequences.members import Member
from kc_core.problems.sequences.steps import NEW, OBJECT, Step

_COUNT_OF_NONE = re.compile(r"(?<![\d.])0 [a-z]")


def is_open_question(members: Sequence[Member], steps: Sequence[Step], at: int, answer: Step, authors: int) -> bool:
    """`answer` is step `at` with what the solutions do."""
    member = members[answer.member]
    picked = answer.returns[0] if answer.returns else None
    if returns_text(member):  # "0 items" may as well be "no items"
        return authors < FEWEST_FOR_LABELS and bool(_COUNT_OF_NONE.search(str(picked)))
    if isinstance(picked, dict) and 0 <= picked.get(OBJECT, at) < at:
        return _has_equal_rival(steps[picked[OBJECT]], steps[:at])
    if isinstance(picked, str) and answer.receiver is not None and re.search("est", member.name):
        given = {_text(value) for step in steps[:at] if step.receiver == answer.receiver for value in step.arguments}
        return any(text != picked and len(text) == len(picked) for text in given)
    return picks_among_equals(member.name, answer.arguments)


def lists_what_was_given(steps: Sequence[Step], answer: Step) -> bool:
    """Whether it returns what the object was given, in that order. A right class may keep it in another."""
    items = answer.returns[0] if answer.returns else None
    if answer.arguments or not isinstance(items, list) or len(items) < 2:
        return False
    given = (_text(value) or value for step in steps if step.receiver == answer.receiver for value in step.arguments)
    return all(item in given for item in items)  # each search goes on from where the last one ended


def _has_equal_rival(made: Step, steps: Sequence[Step]) -> bool:
    """Whether another object of its class weighs the same, say, so that either is the heaviest."""
    others = (step for step in steps if step is not made and step.member == made.member)
    pairs = (pair for step in others for pair in zip(step.arguments, made.arguments, strict=True))
    return any(ours == theirs and type(ours) in (int, float) for ours, theirs in pairs)


def _text(value: Value) -> str:
    if isinstance(value, dict):
        return str(value.get(NEW, ""))
    return value if isinstance(value, str) else ""

"""The last word on a fix: its real text must compile, pass every case, and still be the student's solution."""

from __future__ import annotations

from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from kc_core.hints.repair.budget import work_of_unit
from kc_core.hints.repair.context import SearchContext
from kc_core.hints.repair.oddities import idle_variables, oddities
from kc_core.hints.repair.outputs import adds_lines, strays
from kc_core.hints.repair.style import braces_for
from kc_core.interpreter.program import Program, Rejected, compile_unit
from kc_core.java.edits import Edits, apply, comments, compose, distance, landing, words
from kc_core.java.layout import SIMPLE_STATEMENTS, is_value, operator_of
from kc_core.java.syntax import Node
from kc_core.java.units import Unit

_NEW_CODE = 4  # tokens
_LOGIC = frozenset({"&&", "||", "!"})


@dataclass(frozen=True)
class Edited:
    edits: Edits  # of the student's text
    unit: Unit
    program: Program


def compiled(original: Unit, edits: Edits) -> Edited | None:
    """The code after the edits, if it can be run."""
    unit = original.edited(edits)
    # A method by itself may use members that it does not show, so there an undeclared name is no error.
    if unit is None or len(unit.typed.unknown) > len(original.typed.unknown):
        return None
    try:
        return Edited(edits, unit, compile_unit(unit))
    except Rejected:
        return None


def rebuild(context: SearchContext, edits: Edits, seen: set[str] | None = None) -> Edited | None:
    """The code after the edits, if they keep most of it and its comments, and are not yet in `seen`."""
    original = context.original
    edits = tuple(edit for edit in edits if original.text[slice(*edit.span)] != edit.text)
    text = apply(original.text, edits)
    if seen is not None:
        if text in seen:
            return None
        seen.add(text)
    if not 0 < distance(original.text, text) <= context.reach or comments(text) != comments(original.text):
        return None
    if 2 * LCSseq.similarity(words(original.text), words(text)) < len(words(original.text)):
        return None
    context.budget.spend(work_of_unit(text))
    edited = compiled(original, edits)
    return edited if edited and oddities(edited.unit) <= oddities(original) else None


def accept(context: SearchContext, edits: Edits) -> Edited | None:
    """The fix without any edit that it can do without, or None where it is no fix."""
    fixed = _passing(context, edits)
    if fixed is None:
        return None
    context.budget.limit += (len(edits) + 1) * work_of_unit(fixed.unit.text)  # a fix found at the last moment counts
    for edit in fixed.edits:
        if len(fixed.edits) > 1 and edit.text.strip() not in ("(", ")", "{", "}"):
            fixed = _passing(context, tuple(other for other in fixed.edits if other != edit)) or fixed
    if _sidelines(context, fixed) or strays(context, fixed.program) or adds_lines(context, fixed.program):
        return None
    braces = braces_for(fixed.unit, fixed.edits)
    return (rebuild(context, compose(context.original.text, fixed.edits, braces)) if braces else None) or fixed


def unusual_values(context: SearchContext, fixed: Edited) -> list[Node]:
    """The values that the fix wrote or changed and that are not among the class's, where those are known."""
    if not context.guidance.fragments:
        return []
    written = landing(fixed.edits)
    changed = (
        node
        for node in fixed.unit.root.walk()
        if is_value(node)
        and len(node.children) > 1
        and operator_of(node) not in _LOGIC  # usual parts are joined in countless ways
        and any(span.start < node.end and node.start < span.end for span in written)
    )
    comparable = (node for node in changed if not _has_named_constant(node, fixed.unit))
    return [node for node in comparable if not context.ingredients.writers(node, fixed.unit)]


def _has_named_constant(value: Node, unit: Unit) -> bool:
    """Most of the class writes the number instead, which does not make the name a blemish."""
    return any(variable and "final" in variable.modifiers for variable in map(unit.typed.variable, value.tokens()))


def _passing(context: SearchContext, edits: Edits) -> Edited | None:
    edited = rebuild(context, edits)
    return edited if edited and context.passes_all(edited.program) else None


def _sidelines(context: SearchContext, fixed: Edited) -> bool:
    """Whether the fix passes by going around the student's work, which makes it a rewrite in disguise."""
    original = context.original
    if idle_variables(fixed.unit) - idle_variables(original):
        return True
    if len(words(fixed.unit.text)) - len(words(original.text)) < _NEW_CODE:
        return False  # a corrected bound may well leave a catch-all return with nothing to catch
    idle = _idle_statements(context, fixed.unit, fixed.program)
    return bool(idle) and idle > _idle_statements(context, original, context.program)


def _idle_statements(context: SearchContext, unit: Unit, program: Program) -> int:
    idle, traced = {node for node in unit.root.walk() if node.kind in SIMPLE_STATEMENTS}, program.traced()
    for number in context.working:
        if not idle:
            break
        idle -= context.coverage(traced, number).nodes
    return len(idle)

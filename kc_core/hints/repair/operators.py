"""The table of repair operators: where each applies, and the patches that it finds there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from kc_core.hints.repair import conditions, fitted, substitutions
from kc_core.hints.repair.candidate import Candidate, Location, is_body
from kc_core.hints.repair.declarations import declaration_mutations
from kc_core.hints.repair.extremes import better_starts
from kc_core.hints.repair.mutations import in_order, inversion, mutations_at, repeated_mutations
from kc_core.hints.repair.patch import Mutation, Patch
from kc_core.hints.repair.structure import braces_by_indentation, restructurings
from kc_core.java.layout import BLOCKS, SIMPLE_STATEMENTS, is_statement
from kc_core.java.syntax import Node
from kc_core.java.types import BOOLEAN, NUMERIC, STRING, Type
from kc_core.java.units import is_literal


class Operator(NamedTuple):
    name: str
    patches: Callable[[Location], Iterable[Patch]]


def _rule_fixes(location: Location) -> Iterator[Patch]:
    """These are right even where they make no case pass by themselves. A body stands for all of them at once."""
    candidate, node = location.candidate, location.node
    fixes = [violation.edits for violation in candidate.violations.get(node, ()) if violation.edits]
    if is_body(node):
        everywhere = (
            v for place, found in candidate.violations.items() if node.span.contains(place.span) for v in found
        )
        fixes = [in_order({edit.span.start: edit for v in everywhere for edit in v.edits}.values())]
    for edits in filter(None, fixes):
        around = (
            n for n in (node, *node.ancestors()) if n.start <= edits[0].span.start and edits[-1].span.end <= n.end
        )
        mutation = Mutation(next(around), edits, "rule")
        yield candidate.attempt(mutation) or candidate.leap(mutation)


def _mutations(location: Location) -> Iterator[Patch]:
    candidate = location.candidate
    if location.node.kind == "local_variable_declaration":
        return candidate.attempts(better_starts(location.node, candidate.unit))
    mutations = mutations_at(location.node, candidate.unit, candidate.program)
    # `print` for `println` can hide a wrong line in a prompt, so it is tried only where a line is cut short.
    is_cut_short = bool(candidate.failure.got) and candidate.failure.expected.startswith(candidate.failure.got)
    return candidate.attempts(each for each in mutations if is_cut_short or each.edits[0].text != "print")


def _restructurings(location: Location) -> Iterator[Patch]:
    return location.candidate.attempts(restructurings(location.node))


def _repetitions(location: Location) -> Iterator[Patch]:
    candidate, body = location.candidate, location.node
    for mutation in braces_by_indentation(body):
        yield candidate.attempt(mutation) or candidate.leap(mutation)
    yield from candidate.attempts(repeated_mutations(body, candidate.unit))
    if edits := inversion(body):
        yield candidate.leap(Mutation(body, edits, "inversion"))


def _declarations(location: Location) -> Iterator[Patch]:
    candidate = location.candidate
    return filter(None, map(candidate.attempt_anew, declaration_mutations(candidate.unit, candidate.failure)))


DECLARE = Operator("declare", _declarations)  # of the whole unit, and so not ranked by place
RULE = Operator("rule", _rule_fixes)
MUTATE = Operator("mutate", _mutations)
RESTRUCTURE = Operator("restructure", _restructurings)
REPEAT = Operator("repeat", _repetitions)
PROPOSED = Operator("vae", substitutions.proposed)
REMEMBERED = Operator("remembered", substitutions.remembered)
CONVENTION = Operator("convention", substitutions.conventions)
NEAR = Operator("near", substitutions.near_replacements)
FAR = Operator("far", substitutions.far_replacements)
ADJUST = Operator("adjust", substitutions.adjustments)
CONCATENATE = Operator("concatenate", lambda at: chain(fitted.missing_texts(at), substitutions.concatenations(at)))
INSERT = Operator("insert", substitutions.insertions)
REFINE = Operator("refine", conditions.refinements)
GUARD = Operator("guard", conditions.guards)
RESTRICT = Operator("restrict", conditions.restrictions)
FIT = Operator("fit", fitted.fitted_literals)
PRINT = Operator("print", fitted.missing_prints)
OPERATORS = (
    *(RULE, MUTATE, RESTRUCTURE, REPEAT, PROPOSED, REMEMBERED, CONVENTION),
    *(NEAR, FAR, ADJUST, CONCATENATE, INSERT, REFINE, GUARD, RESTRICT, FIT, PRINT),
)


def operators_at(node: Node, java_type: Type | None, candidate: Candidate) -> Iterator[Operator]:
    """`java_type` is None for a statement or a body."""
    context, parent = candidate.context, node.parent
    assert parent
    if node in candidate.violations or (is_body(node) and len(candidate.violations) > 1):
        yield RULE
    if node.text in context.guidance.proposals:
        yield PROPOSED
    if context.guidance.learned_edits and (java_type or node.kind in SIMPLE_STATEMENTS):
        pattern = context.ingredients.pattern(node, candidate.unit)
        if any(edit.before == pattern for edit in context.guidance.learned_edits):
            yield REMEMBERED
    if java_type:
        yield from _for_value(node, java_type, bool(context.guidance.fragments))
        if is_literal(node) and (java_type is STRING or java_type in NUMERIC):
            yield FIT
        return
    if is_body(node):
        yield REPEAT
    elif is_statement(node):
        yield RESTRUCTURE
    if node.kind in ("expression_statement", "for_statement", "local_variable_declaration"):
        yield MUTATE
    if node.kind in SIMPLE_STATEMENTS:
        yield FAR
    is_else_if = node.field == "alternative" and node.kind == "if_statement"
    if not is_else_if and not (node.kind in BLOCKS and node.named):
        yield from (INSERT, GUARD)
        if candidate.lacks_a_line:
            yield PRINT
    if not is_else_if and (node.field == "alternative" or (node.kind in SIMPLE_STATEMENTS and parent.kind in BLOCKS)):
        yield RESTRICT


def _for_value(node: Node, java_type: Type, has_fragments: bool) -> Iterator[Operator]:
    parent = node.parent
    assert parent
    yield NEAR
    if node.children or (java_type is BOOLEAN and not is_literal(node)):
        yield MUTATE
    if has_fragments and node.kind in ("binary_expression", "method_invocation"):
        yield CONVENTION
    if java_type is BOOLEAN:  # conditions are fitted rather than tried one by one
        yield REFINE
        return
    yield FAR
    if not is_literal(node):
        yield ADJUST
    if java_type is STRING and parent.kind in ("return_statement", "assignment_expression", "argument_list"):
        yield CONCATENATE

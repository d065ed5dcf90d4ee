"""What the ranker sees of a place, a patch and a fix. Nothing here names a problem, so its weights carry over."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from kc_core.hints.repair.acceptance import Edited
from kc_core.hints.repair.candidate import Candidate, is_body
from kc_core.hints.repair.patch import Patch
from kc_core.hints.repair.slicing import distances_to, stop_in
from kc_core.hints.rules.catalogue import violations_in
from kc_core.java.edits import landing
from kc_core.java.layout import BLOCKS, LOOPS, SIMPLE_STATEMENTS, is_value, operator_of
from kc_core.java.syntax import Node
from kc_core.java.units import Unit, is_literal

Features = dict[str, float]

_LONGEST_COMPARED = 120  # characters; a model holds no longer fragment
_FORMS = {
    "identifier": "variable",
    "field_access": "variable",
    "method_invocation": "call",
    "array_access": "call",
    "true": "truth",
    "false": "truth",
    "string_literal": "text",
    "character_literal": "text",
    "return_statement": "return",
    "if_statement": "if",
    "expression_statement": "action",
    "local_variable_declaration": "declaration",
    "block": "block",
    **dict.fromkeys(LOOPS, "loop"),
}
_OPERATOR_FORMS = {
    **dict.fromkeys(("<", "<=", ">", ">="), "order"),
    **dict.fromkeys(("==", "!="), "equality"),
    **dict.fromkeys(("&&", "||", "!"), "logic"),
    **dict.fromkeys(("+", "-", "*", "/", "%"), "arithmetic"),
}


class PlaceFeatures:
    """`heat` is the attention on each character of the candidate's text."""

    def __init__(self, candidate: Candidate, heat: Sequence[float]) -> None:
        self._candidate, self._heat = candidate, heat
        coverage = candidate.coverage
        failing = [coverage[number] for number in candidate.failing_probes]
        passing = [coverage[number] for number in candidate.passing_probes]
        self._failing, self._passing = len(failing), max(len(passing), 1)
        self._fails = Counter(each for run in failing for each in (*run.nodes, *run.branches))
        self._passes = Counter(each for run in passing for each in (*run.nodes, *run.branches))
        self._top = max(map(self._ochiai, candidate.places), default=1)
        self._patched = landing(candidate.edits)
        failure = candidate.failure
        self._stopped = stop_in(candidate.unit, failure)
        reached = coverage[min(candidate.failing_probes)].nodes
        returns = [node for node in candidate.places if node.kind == "return_statement" and node in reached]
        self._suspects = [self._stopped] if self._stopped else list(failure.suspects or returns)
        self._inside = "in stop" if self._stopped else "in suspect" if failure.suspects else "in last return"
        self._distances = distances_to(self._suspects, candidate.unit)

    def of_candidate(self) -> Features:
        """What is the same at every place, and so can only say which operator to use."""
        candidate = self._candidate
        share = len(candidate.failing) / (len(candidate.failing) + len(candidate.passing))
        return {"bias": 1, "failing": share, "stopped": bool(self._stopped), "patched": bool(candidate.edits)}

    def of(self, node: Node) -> Features:
        return {**dict(self._from_runs(node)), **dict(self._from_model(node)), **dict(_from_syntax(node))}

    def _ochiai(self, reached: Node | tuple[Node, bool]) -> float:
        fails, passes = self._fails[reached] / self._failing, self._passes[reached] / self._passing
        return fails / math.sqrt(fails + passes) if fails else 0

    def _from_runs(self, node: Node) -> Iterator[tuple[str, float]]:
        yield "ochiai", self._ochiai(node) / self._top
        yield "run by failing", self._fails[node] / self._failing
        if not self._passes[node]:
            yield "run only by failing", 1
        if branches := [
            (node, truth) for truth in (True, False) if self._fails[node, truth] or self._passes[node, truth]
        ]:
            yield "branch ochiai", max(map(self._ochiai, branches))
            yield "one-sided", len(branches) == 1
        if any(suspect.span.contains(node.span) for suspect in self._suspects):
            yield self._inside, 1
        if node in self._distances:
            yield "feeds suspect", 1 / (1 + self._distances[node])
        if self._stopped and any(
            a.kind in LOOPS and _heads(a, node) for a in (self._stopped, *self._stopped.ancestors())
        ):
            yield "bounds stop", 1
        if node in self._candidate.violations:
            yield "violation", 1
        if any(start <= node.start and node.end <= end for start, end in self._patched):
            yield "in patch", 1
        elif any(node.start <= start and end <= node.end for start, end in self._patched):
            yield "around patch", 1

    def _from_model(self, node: Node) -> Iterator[tuple[str, float]]:
        context = self._candidate.context
        guidance = context.guidance
        if guidance.attention:
            yield "attention", max(self._heat[node.start], self._heat[node.end - 1])
            if (own := node.get("operator")) is not None:
                yield "operator's attention", self._heat[own.start]
        if proposals := guidance.proposals.get(node.text):
            yield "proposed", 1
            yield "proposal's probability", proposals[0][1]
        is_storable = node.kind != "identifier" and (is_value(node) or node.kind in SIMPLE_STATEMENTS)
        if guidance.fragments and is_storable and node.end - node.start < _LONGEST_COMPARED:
            if writers := context.ingredients.writers(node, self._candidate.unit):
                yield "usual", 1 - context.ingredients.rarity(writers) / 2
            else:
                yield "unusual", 1
                around = node.parent
                inner = (part for part in node.named if is_value(part) and part.kind != "identifier")
                if around and all(context.ingredients.writers(part, self._candidate.unit) for part in inner):
                    yield "smallest unusual", 1


def _from_syntax(node: Node) -> Iterator[tuple[str, float]]:
    form = "body" if is_body(node) else _FORMS.get(node.kind) or _OPERATOR_FORMS.get(operator_of(node))
    yield f"is {form or ('number' if is_literal(node) else 'other')}", 1
    yield "length", math.log(node.end - node.start) / 4
    parent = node.parent
    assert parent
    if not is_value(node):
        yield "first statement", parent.kind in BLOCKS and node is parent.children[1] and is_body(parent)
        yield "last statement", parent.kind in BLOCKS and node is parent.children[-2]
        yield "in loop", any(above.kind in LOOPS for above in node.ancestors())
        return
    top = node
    while top.parent and (is_value(top.parent) or top.parent.kind in ("parenthesized_expression", "argument_list")):
        top = top.parent
    holder = top.parent
    if holder and top.field == "condition":
        yield ("in loop condition" if holder.kind in LOOPS else "in condition"), 1
    elif holder:
        yield (
            {"return_statement": "in result", "variable_declarator": "in initialiser"}.get(holder.kind, "in action"),
            1,
        )
    yield "whole value", top is node or (top is parent and top.kind == "parenthesized_expression")
    yield "index or argument", parent.kind in ("argument_list", "array_access") and node.field != "array"
    yield "receiver", node.field in ("object", "array")
    yield "right operand", node.field == "right" and parent.kind == "binary_expression"


def _heads(loop: Node, node: Node) -> bool:
    return loop.span.contains(node.span) and not loop["body"].span.contains(node.span)


def descent_features(
    candidate: Candidate, patch: Patch, operator: str, surprise: float, previous: Patch | None
) -> Features:
    """`surprise` is that of the patch's place, and `previous` made the candidate."""
    features = {
        "bias": 1,
        operator: 1,
        "tokens": math.log(1 + patch.traits.tokens),
        "rarity": patch.traits.rarity,
        "removed": math.log(1 + patch.traits.removed),
        "patched": previous is not None,
        "like the previous": previous is not None and previous.traits[:2] == patch.traits[:2],
        "place's surprise": surprise / 4,
        "changes a constant": patch.traits.kind == "constant",
    }
    if patch.fitness is None:
        return features | {"leap": 1, "remaining": 1}
    share = patch.fitness.remaining / len(candidate.failing)
    left = patch.fitness.remaining / len(candidate.context.working)
    return features | {"remaining": min(share, 1.5), "left": math.sqrt(left), "breaks": bool(patch.fitness.broken)}


def blemish_features(original: Unit, fixed: Edited, unusual_values: int) -> Features:
    """What makes a fix that passes less likely to be the one that was meant."""
    truths = ("true", "false")
    computed = (original.text[slice(*edit.span)] in truths and edit.text not in truths for edit in fixed.edits)
    return {"violations": len(violations_in(fixed.unit)), "unusual": unusual_values, "computed truth": sum(computed)}

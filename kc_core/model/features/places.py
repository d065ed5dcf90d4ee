"""From a suspicion about each subtree to one short stretch of code to underline."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate

from kc_core.java.syntax import Span
from kc_core.model.features.subtrees import Subtrees

MAX_PLACE_TOKENS = 8
_PUNCTUATION = frozenset("(){};,.")
_PUNCTUATION_WEIGHT = 0.3
_COST_OF_A_TOKEN = 0.003  # so that a place grows only to take in something suspected


def tightest_place(subtrees: Subtrees, chances: Sequence[float]) -> Span:
    """The stretch of at most 8 tokens that is likeliest to hold the fault."""
    weights = [_PUNCTUATION_WEIGHT if token.kind in _PUNCTUATION else 1.0 for token in subtrees.tokens]
    totals = [0.0] * (len(subtrees) + 1)  # the last is for the tokens of no subtree
    for owner, weight in zip(subtrees.owners, weights, strict=True):
        totals[owner] += weight
    chances = [*chances, 0.0]
    shares = (chances[owner] * weight / totals[owner] for owner, weight in zip(subtrees.owners, weights, strict=True))
    before = list(accumulate((share - _COST_OF_A_TOKEN for share in shares), initial=0.0))
    first, end = max(_runs(subtrees), key=lambda run: before[run[1]] - before[run[0]], default=(0, 1))
    return Span(subtrees.tokens[first].start, subtrees.tokens[end - 1].end)


def _runs(subtrees: Subtrees) -> Iterator[tuple[int, int]]:
    """A subtree's operator or keyword, or a node from its start to the end of an operand, with brackets closed."""
    tokens = subtrees.tokens
    nodes = [node for part in subtrees.parts for node in part.walk() if node.is_named]
    ends = {node.end for node in nodes if node.field not in ("name", "object", "array", "type")}
    longest = {node.start: node.end for node in reversed(nodes) if node.field not in ("name", "field", "arguments")}
    for first, token in enumerate(tokens):
        if token.kind not in _PUNCTUATION and not token.is_named:
            yield first, first + 1
        depth = 0
        for end, last in enumerate(tokens[first : first + MAX_PLACE_TOKENS], first + 1):
            if last.end > longest.get(token.start, 0) or last.kind == "{":
                break
            depth += (last.kind in ("(", "[")) - (last.kind in (")", "]"))
            if last.end in ends and not depth:
                yield first, end

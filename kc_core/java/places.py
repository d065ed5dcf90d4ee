"""From a suspicion about each subtree to one short stretch of code to underline."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate

from kc_core.java.subtrees import Subtrees
from kc_core.java.syntax import Node, Span

MAX_PLACE_TOKENS = 8
_PUNCTUATION = frozenset("(){};,.")
_PUNCTUATION_WEIGHT = 0.3
_COST_OF_A_TOKEN = 0.003  # so that a place grows only to take in something suspected


def tightest_place(subtrees: Subtrees, chances: Sequence[float]) -> Span:
    """The node, or run of neighbouring nodes, of at most 8 tokens that is likeliest to hold the fault."""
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
    starts = {token.start: position for position, token in enumerate(subtrees.tokens)}
    ends = {token.end: position + 1 for position, token in enumerate(subtrees.tokens)}
    for method in subtrees.unit.methods:
        for parts in (node.children for node in method["body"].walk()):
            for position, first in enumerate(parts):
                for last in parts[position : position + MAX_PLACE_TOKENS] if _may_start(first) else ():
                    start, end = starts[first.start], ends[last.end]
                    if end - start > MAX_PLACE_TOKENS or any(token.kind == "{" for token in subtrees.tokens[start:end]):
                        break
                    if last.is_named or last is first:
                        yield start, end


def _may_start(node: Node) -> bool:
    return node.is_named or node.kind not in _PUNCTUATION

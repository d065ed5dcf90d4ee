"""What the VAE is told: the sequence of normalised subtrees, their attention, and what surrounds each place."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kc_core.java.syntax import Node
from kc_core.model.embeddings import Bags, Floats, Ints, keys_of
from kc_core.model.features.construct_rules import construct_of
from kc_core.model.features.constructs import in_format_1, lineage
from kc_core.model.features.subtrees import Subtrees

MAX_SUBTREES = 100  # in one sequence, as in the paper
MAX_TOKENS = 16  # of one subtree, for the node LSTM; its identity covers the rest
_MAX_NEIGHBOUR_TOKENS = 24


@dataclass(frozen=True, slots=True)
class VaeInput:
    """A row for each subtree. The arrays hold feature keys, with 0 for none."""

    tokens: Ints  # [subtrees, MAX_TOKENS]
    identities: Ints  # [subtrees, 3]: the whole shape, and in format 1 its construct and topic
    surroundings: Ints  # [subtrees, features]: nothing of the subtree itself
    words: Ints  # [subtrees, MAX_TOKENS]: the subtree as written, to be corrected
    attention: Floats

    @staticmethod
    def of(subtrees: Subtrees, problem: str, attention: Sequence[float], constructs: bool = False) -> VaeInput:
        identities = [["I" + " ".join(shape)] for shape in subtrees.shapes]
        if constructs:
            for identity, node in zip(identities, subtrees.nodes, strict=True):
                construct = in_format_1(construct_of(node, subtrees.unit))
                identity += ["C" + construct, "D" + lineage(construct)[-1]]
        around = _Surroundings(subtrees)
        written = [subtrees.words[stretch][:MAX_TOKENS] for stretch in subtrees.ranges]
        return VaeInput(
            _padded([["T" + word for word in shape[:MAX_TOKENS]] for shape in subtrees.shapes], "", MAX_TOKENS),
            _padded(identities, "", 3),
            keys_of([f for node in subtrees.nodes for f in around.of(node)], problem).reshape(len(subtrees), -1),
            _padded([["w" + word for word in words] for words in written], problem, MAX_TOKENS),
            np.array(attention, np.float32),
        )

    def hiding(self, position: int, parents: Sequence[int]) -> tuple[Ints, Floats, int]:
        """The rows to read and their weights with one subtree hidden, and that subtree's place among them.

        What is inside it is left out, and it and the subtrees around it weigh nothing, as they would give it away.
        """
        weights = self.attention.copy()
        above = position
        while parents[above] != above:
            above = parents[above]
            weights[above] = 0
        weights[position] = 0
        end = position + 1
        while end < len(parents) and position <= parents[end] != end:
            end += 1
        rows = np.r_[: position + 1, end : len(parents)]
        first = max(0, position + 1 - MAX_SUBTREES)
        rows = rows[first : first + MAX_SUBTREES]
        return rows, weights[rows], position - first


def _padded(rows: Sequence[Sequence[str]], problem: str, width: int) -> Ints:
    bags = Bags.of(rows, problem)
    padded = np.zeros((len(rows), width), np.int64)
    padded[np.arange(width) < bags.sizes[:, None]] = bags.keys
    return padded


class _Surroundings:
    def __init__(self, subtrees: Subtrees) -> None:
        self._words = subtrees.words
        self._starts = {token.start: position for position, token in enumerate(subtrees.tokens)}
        self._ends = {token.end: position + 1 for position, token in enumerate(subtrees.tokens)}

    def of(self, node: Node) -> list[str]:
        start, end = self._starts[node.start], self._ends[node.end]
        while node.parent and node.parent.kind in ("parenthesized_expression", "expression_statement"):
            node = node.parent
        assert node.parent
        role = f"{node.parent.kind} {node.field}"
        before = [word for word in self._words[max(0, start - 30) : start] if word not in "(){}"]
        after = [word for word in self._words[end : end + 30] if word not in "(){}"]
        guards = [*self._guards(node), "", "", ""]
        return [
            f"R{role}",
            f"r{role}",
            *(f"b{size} {' '.join(before[-size:])}" for size in (1, 2, 4, 8)),
            *(f"a{size} {' '.join(after[:size])}" for size in (1, 2, 4, 8)),
            f"x{' '.join(before[-2:])}|{' '.join(after[:2])}",
            f"y{' '.join(before[-4:])}|{' '.join(after[:4])}",
            *(f"g{rank} {role} {guards[rank]}" for rank in range(3)),
            f"h{role} {guards[0]} {guards[1]}",
            f"o{role} {self._outcome(node)}",
            f"q{role} {guards[0]} {self._outcome(node)}",
        ]

    def _guards(self, node: Node) -> list[str]:
        """The conditions that were tested on the way here, nearest first."""
        guards = []
        for inner in (node, *node.ancestors()):
            parent = inner.parent
            if parent and inner.field in ("consequence", "alternative", "body") and (test := parent.get("condition")):
                guards.append(("not " if inner.field == "alternative" else "") + self._text(test))
            elif parent and parent.kind == "block":
                earlier = [s for s in parent.children if s.end <= inner.start and s.kind == "if_statement"]
                guards += ["not " + self._text(statement["condition"]) for statement in reversed(earlier[-3:])]
        return guards

    def _outcome(self, node: Node) -> str:
        """What happens when the condition that the node is part of holds."""
        for inner in (node, *node.ancestors()):
            if inner.field == "condition" and inner.parent:
                then = inner.parent.get("consequence") or inner.parent["body"]
                return self._text(then)
        return ""

    def _text(self, node: Node) -> str:
        words = self._words[self._starts[node.start] : self._ends[node.end]][:_MAX_NEIGHBOUR_TOKENS]
        return " ".join(word for word in words if word not in "(){}")

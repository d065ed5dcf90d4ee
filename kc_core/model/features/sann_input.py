"""What SANN is told about each subtree: a bag for its nodes, and a bag for the subtree as a whole."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np

from kc_core.model.embeddings import Bags, Ints
from kc_core.model.features.paths import Paths
from kc_core.model.features.subtrees import Subtrees

MAX_NODES = 100  # of one subtree, as in the paper
_MAX_TOKENS = 40  # a longer subtree is too rare to be known as a whole
_PAIRED_FACTS = 6


@dataclass(frozen=True, slots=True)
class SannInput:
    """One submission's subtrees, or several submissions' end to end: nothing is padded."""

    bags: Bags  # two a subtree
    parents: Ints
    counts: Ints  # the subtrees of each submission

    @staticmethod
    def of(subtrees: Subtrees, problem: str, context: bool) -> SannInput:
        bags = _in_context(subtrees) if context else _as_written(subtrees)
        return SannInput(Bags.of(bags, problem), np.array(subtrees.parents), np.array([len(subtrees)]))

    @staticmethod
    def joined(parts: Sequence[SannInput]) -> SannInput:
        counts = np.concatenate([part.counts for part in parts])
        parents = np.concatenate([part.parents for part in parts]) + np.repeat(np.cumsum(counts) - counts, counts)
        return SannInput(Bags.joined([part.bags for part in parts]), parents, counts)

    @property
    def owners(self) -> Ints:
        """The submission of each subtree."""
        return np.repeat(np.arange(len(self.counts)), self.counts)


def _as_written(subtrees: Subtrees) -> list[list[str]]:
    """The paper's input: the nodes and the subtree with the student's own names, and no word of the problem."""
    bags = []
    for subtree in subtrees.nodes:
        nodes = ["N" + (node.kind if node.children else node.text) for node in islice(subtree.walk(), MAX_NODES)]
        bags += [nodes, ["I" + "".join(nodes)]]
    return bags


def _in_context(subtrees: Subtrees) -> list[list[str]]:
    words = subtrees.words
    own_words: list[list[str]] = [[] for _ in subtrees.nodes]
    for word, owner in zip(words, subtrees.owners, strict=True):
        if owner >= 0 and word not in "(){};":
            own_words[owner].append(word)
    labels = [" ".join(own[:MAX_NODES]) for own in own_words]
    meanings = _meanings(subtrees)
    bags = []
    for position, node in enumerate(subtrees.nodes):
        label, parent, stretch = labels[position], subtrees.parents[position], subtrees.ranges[position]
        above = labels[parent] if parent != position else ""
        nodes = ["p", f"K{node.kind}", f"L{label}", f"l{label}", f"u{above}>{node.field}>{label}"]
        nodes += ["W" + word for word in own_words[position][:MAX_NODES]]
        if stretch.stop - stretch.start <= _MAX_TOKENS:
            nodes.append("t" + " ".join(words[stretch]))
        bags += [nodes, list(meanings[position]) or ["E" + node.kind]]
    return bags


def _meanings(subtrees: Subtrees) -> list[dict[str, None]]:
    """What each subtree stands for, and how the paths through it end. Dictionaries serve as ordered sets."""
    paths = Paths(subtrees.unit)
    found: list[dict[str, None]] = [{} for _ in subtrees.nodes]
    by_node = dict(zip(subtrees.nodes, found, strict=True))
    elsewhere: dict[str, None] = {}
    for kind, notes in ("m", paths.meanings), ("G", paths.margins):
        for node, spellings in notes.items():
            bag = by_node.get(node, elsewhere)
            for spelling in spellings:
                bag[kind + spelling] = None
    for node, result, facts, steps in paths.endings:
        bag = by_node.get(node, elsewhere)
        facts = sorted(facts[-_PAIRED_FACTS:])
        bag[f"r{result}"] = bag[f"a{result}|{'|'.join(facts)}"] = None
        for fact in facts:
            bag[f"f{result}|{fact}"] = None
        if len(facts) > 2:
            for first, second in combinations(facts, 2):
                bag[f"g{result}|{first}|{second}"] = None
        for step, taken in steps:
            by_node.get(step, elsewhere)[f"s{taken}>{result}"] = None
    return found

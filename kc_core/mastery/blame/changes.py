"""The differences between two versions of a unit, as changes that can each be made without the others.

The trees are aligned from the top down. A change then replaces whole nodes, so most subsets of them still parse.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from rapidfuzz.distance import Indel

from kc_core.java.edits import Edits, TextEdit
from kc_core.java.layout import is_statement
from kc_core.java.syntax import Node, Span

_LISTS = frozenset({"block", "class_body", "constructor_body", "program", "project", "switch_block_statement_group"})
_WRAPPER_DEPTH = 3  # `if (c) { s }` puts `s` two levels down, and `f(e)` and `(e) && x` do so with `e`
_FIRST_SYMBOL = 0x10000  # past the surrogates


class Kind(Enum):
    REPLACE = auto()  # `old` becomes `new`, and either may be empty
    WRAP = auto()  # the old node is kept, inside the new one
    UNWRAP = auto()  # only a part of the old node is kept


@dataclass(eq=False)
class Change:
    kind: Kind
    old: Sequence[Node]  # neighbours in the earlier version
    new: Sequence[Node]  # and in the later one
    parent: Node  # of `old`
    removed: int  # tokens
    added: int
    kept: Node | None = None  # the inner node: of the later version for WRAP, of the earlier one for UNWRAP
    edits: list[tuple[int, TextEdit]] = field(default_factory=list)  # numbered, as several can share an offset

    @property
    def size(self) -> int:
        return self.removed + self.added

    @property
    def span(self) -> Span:
        """In the earlier version."""
        return Span(self.edits[0][1].span.start, self.edits[-1][1].span.end)


def changes_between(earlier: Node, later: Node) -> list[Change]:
    """Making all of them gives `later`, but for layout and comments."""
    alignment = _Alignment(earlier, later)
    alignment.compare_children(earlier, later)
    return alignment.changes


def edits_of(changes: Iterable[Change]) -> Edits:
    numbered = dict(pair for change in changes for pair in change.edits)
    return tuple(numbered[number] for number in sorted(numbered))


class _Spelling:
    """A tree's tokens as one character each, so that any two nodes can be compared as short strings."""

    def __init__(self, root: Node, symbols: dict[str, str]) -> None:
        self._tokens = root.tokens()
        self._starts = [token.start for token in self._tokens]
        self._text = "".join([symbols.setdefault(t.text, chr(_FIRST_SYMBOL + len(symbols))) for t in self._tokens])

    def __call__(self, node: Node) -> str:
        return self._text[bisect_left(self._starts, node.start) : bisect_left(self._starts, node.end)]

    def code(self, start: int, end: int) -> str:
        """Without comments, which could swallow the code that follows."""
        tokens = self._tokens[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        return " ".join(["", *(token.text for token in tokens), ""])


class _Alignment:
    def __init__(self, earlier: Node, later: Node) -> None:
        symbols: dict[str, str] = {}
        self._old, self._new = _Spelling(earlier, symbols), _Spelling(later, symbols)
        self._edit_count = 0
        self.changes: list[Change] = []

    def compare_children(self, old: Node, new: Node) -> None:
        self._follow(old, self._pairs(old, new)[1])

    def _compare(self, old: Node, new: Node, parent: Node) -> None:
        """Takes the cheapest way from one node to the other. Costs are in tokens, judged one level down."""
        before, after = self._old(old), self._new(new)
        if before == after:
            return
        replacing = len(before) + len(after)
        is_alike = old.kind == new.kind and old.children and new.children
        descending, pairs = self._pairs(old, new) if is_alike else (replacing, [])
        wrapping, new_part = _nearest_part(new, self._new, old, before)
        unwrapping, old_part = _nearest_part(old, self._old, new, after)
        cheapest = min(descending, wrapping, unwrapping)
        if cheapest >= replacing:
            self._replace([old], [new], parent, old.start)
        elif cheapest == descending:
            self._follow(old, pairs)
        elif cheapest == wrapping:
            change = Change(Kind.WRAP, [old], [new], parent, 0, len(after) - len(self._new(new_part)), new_part)
            self.changes.append(change)
            self._edit(change, old.start, old.start, self._new.code(new.start, new_part.start))
            self._compare(old, new_part, parent)
            self._edit(change, old.end, old.end, self._new.code(new_part.end, new.end))
        else:
            change = Change(Kind.UNWRAP, [old], [new], parent, len(before) - len(self._old(old_part)), 0, old_part)
            self.changes.append(change)
            self._edit(change, old.start, old_part.start, " ")
            self._compare(old_part, new, old_part.parent or parent)
            self._edit(change, old_part.end, old.end, " ")

    def _follow(self, parent: Node, pairs: Sequence[tuple[Node | None, Node | None]]) -> None:
        """Statements come and go one at a time. Other neighbours, such as `else` and its branch, go together."""
        position = parent.start
        gone: list[Node] = []
        come: list[Node] = []
        for old, new in pairs:
            if old and new:
                self._replace(gone, come, parent, position)
                gone, come, position = [], [], old.end
                self._compare(old, new, parent)
            elif parent.kind in _LISTS:
                self._replace([old] if old else [], [new] if new else [], parent, position)
                position = old.end if old else position
            elif old:
                gone.append(old)
            elif new:
                come.append(new)
        self._replace(gone, come, parent, position)

    def _replace(self, old: Sequence[Node], new: Sequence[Node], parent: Node, position: int) -> None:
        if old or new:
            removed, added = sum(len(self._old(node)) for node in old), sum(len(self._new(node)) for node in new)
            self.changes.append(Change(Kind.REPLACE, old, new, parent, removed, added))
            start, end = (old[0].start, old[-1].end) if old else (position, position)
            self._edit(self.changes[-1], start, end, self._new.code(new[0].start, new[-1].end) if new else " ")

    def _edit(self, change: Change, start: int, end: int, text: str) -> None:
        if start < end or text.strip():
            self._edit_count += 1
            change.edits.append((self._edit_count, TextEdit(Span(start, end), text)))

    def _pairs(self, old: Node, new: Node) -> tuple[int, list[tuple[Node | None, Node | None]]]:
        """The cheapest alignment of two nodes' children, with its cost; None faces a child that has no partner."""
        olds, news = old.children, new.children
        befores, afters = [self._old(node) for node in olds], [self._new(node) for node in news]
        costs = [[0] * (len(news) + 1) for _ in range(len(olds) + 1)]  # of aligning olds[i:] with news[j:]
        paired = set()
        for j in reversed(range(len(news))):
            costs[-1][j] = costs[-1][j + 1] + len(afters[j])
        for i in reversed(range(len(olds))):
            row, below = costs[i], costs[i + 1]
            row[-1] = below[-1] + len(befores[i])
            for j in reversed(range(len(news))):
                row[j] = min(below[j] + len(befores[i]), row[j + 1] + len(afters[j]))
                if _may_pair(olds[i], news[j]):
                    cost = below[j + 1] + Indel.distance(befores[i], afters[j])
                    if cost <= row[j]:
                        row[j] = cost
                        paired.add((i, j))
        pairs: list[tuple[Node | None, Node | None]] = []
        i = j = 0
        while i < len(olds) or j < len(news):
            is_dropped = i < len(olds) and costs[i][j] == costs[i + 1][j] + len(befores[i])
            takes_old, takes_new = (True, True) if (i, j) in paired else (is_dropped, not is_dropped)
            pairs.append((olds[i] if takes_old else None, news[j] if takes_new else None))
            i, j = i + takes_old, j + takes_new
        return costs[0][0], pairs


def _may_pair(old: Node, new: Node) -> bool:
    if old.field != new.field or old.is_named != new.is_named:
        return False
    return old.is_named or old.field is not None or old.kind == new.kind or old.kind in ("++", "--")


def _nearest_part(whole: Node, spell: _Spelling, other: Node, spelling: str) -> tuple[float, Node]:
    """The part of `whole` that `other` could be, and the cost of that: the rest of `whole`, and their differences."""
    size, best = len(spell(whole)), (float("inf"), whole)
    for part in _parts(whole, _WRAPPER_DEPTH):
        if is_statement(part) == is_statement(other) and (part.kind == "block") <= (other.kind == "block"):
            own = spell(part)
            differences = Indel.distance(own, spelling)
            if differences < len(spelling) and len(own) < size and size - len(own) + differences < best[0]:
                best = size - len(own) + differences, part
    return best


def _parts(node: Node, depth: int) -> Iterator[Node]:
    for child in node.children:
        if child.is_named and child.field not in ("name", "type"):
            if child.kind != "argument_list":
                yield child
            if depth > 1:
                yield from _parts(child, depth - 1)

"""Changes that put a piece from the pool in place of, around or beside the student's code."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from kc_core.behaviour.program import Code
from kc_core.hints.repair.draft import Site, Step
from kc_core.hints.repair.pool import Piece, Pool
from kc_core.hints.repair.slips import Change
from kc_core.java.edits import Edits, TextEdit, distance, insert
from kc_core.java.layout import (
    LOOPS,
    PRECEDENCE,
    PRIMARY,
    SIMPLE_STATEMENTS,
    bracket,
    extend_expression,
    insert_after,
    insert_before,
    precedence,
    replace_expression,
    surround,
)
from kc_core.java.patterns import pattern_tokens
from kc_core.java.syntax import Node, parse_expression, parse_statement
from kc_core.java.units import is_literal, parameters_of
from kc_core.model.features.subtrees import is_condition
from kc_core.model.repertoire import STATEMENT

NEAR = 3  # tokens
CHANGE_OF_KIND = 2.0  # students seldom write a constant where a variable belongs, or the reverse
_USUAL = 0.95  # a surcharge
_WRAPPERS = {
    "int": (("Math.abs(", ")"),),
    "double": (("Math.abs(", ")"),),
    "String": (("", ".toLowerCase()"), ("", ".toUpperCase()"), ("", ".trim()")),
    "int[]": (("", ".clone()"),),
    "char": (("Character.toLowerCase(", ")"),),
}
_JUMPS = ("return_statement", "break_statement", "continue_statement", "throw_statement")


def near_replacements(site: Site, pool: Pool) -> Iterator[Step]:
    """Pieces that differ little. A difference within one operand is left to that operand's site."""
    node = site.node
    if site.type and node.kind == "decimal_integer_literal" and node.text.isdecimal():
        yield from _replace(site, [Piece(str(int(node.text) + by), 1, 0.3) for by in (1, -1)], range(NEAR + 1))
    if site.type:
        sizes = range(1, NEAR + 1) if len(node.children) < 2 else range(2, NEAR + 1)
        yield from _replace(site, pool.pieces(site.scope, site.type), sizes)


def far_replacements(site: Site, pool: Pool) -> Iterator[Step]:
    if site.type not in (None, "boolean"):  # conditions are fitted rather than tried one by one
        yield from _replace(site, pool.pieces(site.scope, site.type), range(NEAR + 1, site.draft.allowance + 1))
    elif site.node.kind in SIMPLE_STATEMENTS:
        keyword = site.node.text[:6]
        others = [p for p in actions(site, pool) if not (keyword == "return" and p.text.startswith(keyword))]
        yield from _replace(site, others, range(2, site.draft.allowance + 1))


def adjustments(site: Site, pool: Pool) -> Iterator[Step]:
    """The value plus or minus something, or passed through a library method or helper."""
    node, draft, original = site.node, site.draft, site.hole.original
    if site.type is None or is_literal(node) and site.type != "String":  # noqa: RUF021
        return
    called = [method for method in draft.unit.methods if site.type != "boolean" and len(parameters_of(method)) == 1]
    helpers = [
        (method["name"].text + "(", ")") for method in called if method is not draft.unit.entry or _is_term(node)
    ]
    for head, tail in (*_WRAPPERS.get(site.type, ()), *helpers):
        if (head or precedence(node) == PRIMARY) and (step := draft.attempt(node, surround(node, head, tail), 0.5)):
            yield step
    if site.type == "int":
        terms = [piece for piece in pool.pieces(site.scope, "int") if piece.size == 1 and piece.text != "0"]
        for piece in terms[:10]:
            surcharge = 0 if piece.text == "1" else piece.surcharge + 0.5
            if draft.bench.is_worth(draft, 2, surcharge) and (term := site.compile(piece.text, "int")):
                for operator, sign in (("+", 1), ("-", -1)):
                    if trial := site.test(_shifted(original, term, sign)):
                        edits = extend_expression(node, operator, piece.text)
                        yield Step(edits, len(edits) * 2 + surcharge, trial)


def concatenations(site: Site, pool: Pool) -> Iterator[Step]:
    """A string that is returned or assigned, with one more part."""
    parent = site.node.parent
    if site.type == "String" and parent and parent.kind in ("return_statement", "assignment_expression"):
        for piece in (*pool.pieces(site.scope, "String")[:25], *pool.pieces(site.scope, "char")[:8]):
            operand = bracket(piece.text, piece.binds, PRECEDENCE["+"] + 1)
            for first in (False, True):
                edits = extend_expression(site.node, "+", operand, first)
                if step := site.draft.attempt(site.node, edits, piece.surcharge + 1):
                    yield step


def insertions(site: Site, pool: Pool) -> Iterator[Step]:
    """One more statement at a gap next to the site."""
    draft = site.draft
    for gap in gaps(site):
        for piece in actions(site, pool):
            surcharge = piece.surcharge + 0.5
            if piece.text.startswith(("return", "break", "continue")) and not gap.is_last:
                continue  # what follows could never run
            code = site.compile(piece.text, None) if draft.bench.is_worth(draft, piece.size, surcharge) else None
            if code and (trial := site.test(gap.running(code))):
                yield Step(gap.edits(piece.text), piece.size + surcharge, trial)


def proposals(site: Site, pool: Pool, patterns: Sequence[tuple[str, float]]) -> Iterator[Change]:
    """Patterns proposed for this very site, each with its surcharge; placeholders that it has keep their variables."""
    node = site.node
    bound = {word: token.text for token, word in pattern_tokens(node, site.draft.unit) if word[0] == "$"}
    for pattern, surcharge in patterns:
        for text, oddness in pool.namings(pattern, site.scope, bound):
            fragment = parse_expression(text) if site.type else parse_statement(text)
            if fragment:
                edits = replace_expression(node, text, precedence(fragment)) if site.type else _swap_in(node, text)
                yield node, edits, surcharge + oddness


def conventions(site: Site, pool: Pool) -> Iterator[Change]:
    """What many passing solutions have in place of a value that none has, whether or not it helps by itself."""
    node = site.node
    if site.type and node.kind in ("binary_expression", "method_invocation"):
        usual = [piece for piece in pool.pieces(site.scope, site.type) if piece.surcharge < _USUAL]
        sizes = [distance(node.text, piece.text) for piece in usual]
        if 0 not in sizes:
            for size, piece in zip(sizes, usual, strict=True):
                if size <= min(NEAR, piece.size // 3):
                    yield node, replace_expression(node, piece.text, piece.binds), size + 2 * piece.surcharge


def actions(site: Site, pool: Pool) -> list[Piece]:
    """The simple statements that could stand at a site."""
    ancestors = [site.node, *site.node.ancestors()]
    returns = next(above["type"].text for above in ancestors if above.kind == "method_declaration")
    in_loop = any(above.kind in LOOPS for above in ancestors[1:])
    pieces = {p.text: p for p in pool.pieces(site.scope, STATEMENT) if in_loop or p.text not in ("break;", "continue;")}
    for value in pool.pieces(site.scope, returns):
        if value.size <= 2:
            pieces.setdefault(text := f"return {value.text};", Piece(text, value.size + 2, value.surcharge + 1))
    return sorted(pieces.values(), key=lambda piece: piece.surcharge + piece.size / 4)


class Gap:
    """Where a new statement can go: before a statement, after a block's last, or in an empty block."""

    def __init__(self, site: Site, write: Callable[[Node, str], Edits], is_last: bool) -> None:
        self._site = site
        self._write = write
        self.is_last = is_last

    def edits(self, statement: str) -> Edits:
        return self._write(self._site.node, statement)

    def running(self, code: Code) -> Code:
        original = self._site.hole.original
        first, second = (original, code) if self.is_last else (code, original)

        def both(frame: Any) -> Any:
            signal = first(frame)
            return second(frame) if signal is None else signal

        return both


def gaps(site: Site) -> Iterator[Gap]:
    node, parent = site.node, site.node.parent
    if site.type or parent is None:
        return
    if node.kind == "block":
        if not node.named:
            yield Gap(site, lambda block, text: (insert(block.start + 1, f" {text}"),), True)
        return
    if not (node.field == "alternative" and node.kind == "if_statement"):
        yield Gap(site, insert_before, False)
        is_last = parent.kind != "block" or node is parent.named[-1]
        if is_last and node.kind not in (*_JUMPS, "local_variable_declaration"):
            yield Gap(site, insert_after, True)


def _replace(site: Site, pieces: Sequence[Piece], sizes: range) -> Iterator[Step]:
    node, draft = site.node, site.draft
    old, is_constant, may_be_constant = node.text, is_literal(node), site.type != "boolean" or not is_condition(node)
    draft.bench.spend(1.5 * len(pieces))
    for piece in pieces:
        size = distance(old, piece.text)
        surcharge = piece.surcharge + (CHANGE_OF_KIND if is_constant != piece.is_constant else 0)
        if (
            size in sizes
            and draft.bench.is_worth(draft, size, surcharge)
            and (may_be_constant or not piece.is_constant)
        ):
            code = site.compile(piece.text, site.type)
            if code and (trial := site.test(code)):
                edits = replace_expression(node, piece.text, piece.binds) if site.type else _swap_in(node, piece.text)
                yield Step(edits, size + surcharge, trial)


def _is_term(node: Node) -> bool:
    """Whether it is a calculation within a result, where a recursive call may have been forgotten."""
    return node.kind == "binary_expression" and any(above.kind == "return_statement" for above in node.ancestors())


def _swap_in(statement: Node, text: str) -> Edits:
    return (TextEdit(statement.span, text),)


def _shifted(value: Code, term: Code, sign: int) -> Code:
    return lambda frame: value(frame) + sign * term(frame)

"""The literals and library calls of passing code, from which inputs are assembled."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kc_core.errors import KcError
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.traits import PRINTING_CALLS
from kc_core.problems.notation import parse_value

LONGEST_TEXT = 12
LARGEST_NUMBER = 1_000_000
RARE_SHARE = 0.04  # what fewer authors write is a habit or a hard-coded test, and says nothing of the problem

_TYPE_OF_LITERAL = {
    "decimal_integer_literal": "long",
    "decimal_floating_point_literal": "double",
    "string_literal": "String",
    "character_literal": "char",
}
_REGEX_CALLS = frozenset({"matches", "replaceAll", "replaceFirst", "split"})

Fact = tuple[str, str | float]


@dataclass(frozen=True)
class Constants:
    """Each is listed the more often, the more authors wrote it, so that a uniform choice is a weighted one."""

    numbers: Sequence[float]
    texts: Sequence[str]
    calls: frozenset[str]
    signed: bool  # whether the code expects negative numbers
    seeks_divisors: bool = False  # whether it takes remainders by a variable


def shared_constants(units_by_author: Mapping[str, Sequence[Unit]], min_authors: int, skipped: str = "") -> Constants:
    """A word or long number that fewer than `min_authors` wrote may be private, and is never used.

    Methods called `skipped` are not read.
    """
    authors = Counter(
        fact
        for units in units_by_author.values()
        for fact in {fact for unit in units for fact in _facts(unit, skipped)}
    )
    total = len(units_by_author)
    common = (fact for fact, count in authors.items() if count >= RARE_SHARE * total)
    shared = sorted(fact for fact in common if authors[fact] >= min_authors or not _could_be_private(*fact))
    weighted = [fact for fact in shared for _ in range(1 + 4 * authors[fact] // total)]
    return Constants(
        numbers=[float(value) for kind, value in weighted if kind == "number"],
        texts=[str(value) for kind, value in weighted if kind == "text"],
        calls=frozenset(str(value) for kind, value in shared if kind == "call"),
        signed=2 * authors["signed", ""] > total,
        seeks_divisors=4 * authors["divisors", ""] > total,
    )


def _could_be_private(kind: str, value: str | float) -> bool:
    return kind != "call" and (len(value) > 1 if isinstance(value, str) else abs(value) > 1000)


def _facts(unit: Unit, skipped: str) -> Iterator[Fact]:
    unread = {node for method in unit.methods if method["name"].text == skipped for node in method.walk()}
    for node in (node for node in unit.root.walk() if node not in unread):
        if node.kind == "method_invocation":
            yield "call", node["name"].text
        elif node.kind in _TYPE_OF_LITERAL and not _is_message(node):
            yield from _literal_facts(node)
        elif node.text in ("abs", "signum", "floorMod", "MIN_VALUE", "NEGATIVE_INFINITY"):
            yield "signed", ""
        elif node.kind == "%" and node.parent and node.parent["right"].kind not in _TYPE_OF_LITERAL:
            yield "divisors", ""


def _literal_facts(literal: Node) -> Iterator[Fact]:
    try:
        value = parse_value(literal.text, _TYPE_OF_LITERAL[literal.kind])
    except KcError:
        return
    parent = literal.parent
    assert parent
    if isinstance(value, str):
        is_regex = parent.parent is not None and _called(parent.parent) in _REGEX_CALLS
        parts = re.findall(r"[A-Za-z0-9]+|[ ,;:]", re.sub(r"\\s", " ", value)) if is_regex else [value]
        for part in parts:
            pieces = [part] if len(part) <= LONGEST_TEXT else list(part)
            yield from (("text", piece) for piece in pieces if piece and piece.isprintable())
    elif isinstance(value, int | float) and abs(value) <= LARGEST_NUMBER:
        negated = parent.kind == "unary_expression" and parent["operator"].kind == "-"
        yield "number", -value if negated else value
        # -1 mostly means "not found", and a counter that runs down to 0 is never an input.
        if (negated and value != 1) or (value == 0 and _tests_sign(parent)):
            yield "signed", ""


def _tests_sign(comparison: Node) -> bool:
    if comparison.kind != "binary_expression" or comparison["operator"].kind not in ("<", "<=", ">", ">="):
        return False
    holder = next(above for above in comparison.ancestors() if not above.kind.endswith("_expression"))
    return holder.kind not in ("for_statement", "while_statement", "do_statement") and "." not in comparison.text


def _is_message(literal: Node) -> bool:
    return any(above.kind == "throw_statement" or _called(above) in PRINTING_CALLS for above in literal.ancestors())


def _called(node: Node) -> str:
    return node["name"].text if node.kind == "method_invocation" else ""

"""What code is made of, coarsely: enough to tell one problem from another, and far too little to solve either."""

from collections import Counter
from collections.abc import Iterable, Mapping

from kc_core.java.layout import LOOPS
from kc_core.java.patterns import MIN_STORED_STUDENTS
from kc_core.java.syntax import Node
from kc_core.java.units import Unit

TYPICAL_SHARE = 0.5
_USUAL_SHARE = 0.2
RARE_SHARE = 0.03
LONGEST_LITERAL = 16
PRINTING_CALLS = frozenset({"print", "println", "printf"})

_OPERATORS = {
    **dict.fromkeys(("<", "<=", ">", ">="), "common order"),
    **dict.fromkeys(("==", "!="), "common equality"),
    **dict.fromkeys(("&&", "||"), "common logic"),
    **dict.fromkeys(("+", "+="), "common +"),
    **dict.fromkeys(("-", "-="), "common -"),
    **{sign + suffix: f"operator {sign}" for sign in ("*", "/", "%", "^", "<<", ">>") for suffix in ("", "=")},
}
_COMMON_WEIGHT = 0.35  # of a trait that most problems have


def traits_of(unit: Unit) -> set[str]:
    helpers = {method["name"].text for method in unit.methods}
    found = set()
    stack: list[tuple[Node, int]] = [(member, 0) for member in unit.root.children]
    while stack:
        node, loops = stack.pop()
        kind = node.kind
        if kind in _OPERATORS and node.field == "operator":
            found.add(_OPERATORS[kind])
        elif kind in ("string_literal", "character_literal"):
            found.add(f"text {node.text[1:-1]}" if 2 < len(node.text) <= LONGEST_LITERAL else "common text")
        elif kind in ("decimal_integer_literal", "decimal_floating_point_literal") and node.text not in ("0", "1"):
            found.add(f"number {node.text}")
        elif kind in LOOPS:
            found.add("nested loops" if loops else "loop")
        elif kind in ("array_creation_expression", "object_creation_expression"):
            found.add(f"new {node['type'].tokens()[0].text}")
        elif kind == "method_invocation":
            name = node["name"].text
            if name in PRINTING_CALLS and unit.signature.returns != "void":
                continue
            if name == unit.signature.name or name not in helpers:
                found.add(f"call {name}")
        if node.children:
            stack += [(child, loops + (kind in LOOPS)) for child in node.children]
    return found


def shared_traits(units: Iterable[tuple[str, Unit]]) -> dict[str, float]:
    """The share of students who wrote each trait, and who named their class alike, from (student, unit) pairs."""
    by_student: dict[str, set[str]] = {}
    for student, unit in units:
        by_student.setdefault(student, set()).update(traits_of(unit), [class_trait(unit)] if unit.owner else [])
    counts = Counter(trait for traits in by_student.values() for trait in traits)
    shares = {trait: count / len(by_student) for trait, count in sorted(counts.items()) if count >= MIN_STORED_STUDENTS}
    return {
        trait: round(share, 2)
        for trait, share in shares.items()
        if share >= (TYPICAL_SHARE if trait.startswith("class ") else RARE_SHARE)
    }


def class_trait(unit: Unit) -> str:
    return f"class {unit.owner}"


def likeness(traits: set[str], shared: Mapping[str, float]) -> tuple[float, float]:
    """How much of what most students write the code has, and how much of the code no one writes; each 0 to 1."""
    typical = {t: _weight(t) * s for t, s in shared.items() if s >= TYPICAL_SHARE and not t.startswith("class ")}
    present = sum(weight for trait, weight in typical.items() if trait in traits)
    novel = sum(_weight(trait) for trait in sorted(traits) if trait not in shared)
    # The constants keep a trait or two from settling anything.
    return (present + 0.25) / (sum(typical.values()) + 0.5), novel / (sum(map(_weight, sorted(traits))) + 1)


def has_other_numbers(traits: set[str], shared: Mapping[str, float]) -> bool:
    """Whether the code has none of the limits that most students write, even off by one, and others instead."""
    own = _limits(traits)
    typical = _limits(trait for trait, share in shared.items() if share >= TYPICAL_SHARE)
    usual = _limits(trait for trait, share in shared.items() if share >= _USUAL_SHARE)
    is_near = any(abs(mine - theirs) <= 1 for mine in own for theirs in typical)
    return bool(typical) and not is_near and len(own - usual) >= min(2, len(typical))


def _limits(traits: Iterable[str]) -> set[int]:
    """One-digit numbers are in every exercise."""
    numbers = (trait.removeprefix("number ") for trait in traits)
    return {int(number) for number in numbers if number.isdecimal() and len(number) > 1}


def _weight(trait: str) -> float:
    return _COMMON_WEIGHT if trait.startswith("common ") else 1.0

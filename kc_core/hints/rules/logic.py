"""Rules about conditions and branches that cannot make a difference."""

from collections.abc import Iterator, Sequence
from itertools import product
from operator import eq, ge, gt, le, lt, ne

from kc_core.hints.rules.violation import Violation, integer, is_pure, operands
from kc_core.java.edits import TextEdit
from kc_core.java.layout import operator_of, statements_of
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Node, unwrap
from kc_core.java.units import Unit, is_literal

_COMPARE = {"<": lt, "<=": le, ">": gt, ">=": ge, "==": eq, "!=": ne}
_MOST_WORLDS = 600


def fixed_range(node: Node, unit: Unit) -> Iterator[Violation]:
    """`n >= 1 || n <= 9` is always true, and `n < 1 && n > 9` never."""
    operator = operator_of(node)
    if operator not in ("&&", "||"):
        return
    first, second = operands(node["left"], operator)[-1], operands(node["right"], operator)[0]
    if not all(operator_of(part) in _COMPARE for part in (first, second)):
        return
    truths = _truth_table([first, second])
    if truths and all(any(row) if operator == "||" else not all(row) for row in truths):
        other = "&&" if operator == "||" else "||"
        remark = (
            "Every value makes one side of this || true."
            if other == "&&"
            else "No value makes both sides of this && true."
        )
        alone = (unwrap(node["left"]), unwrap(node["right"])) == (first, second) and not (
            node.parent and operator_of(node.parent)
        )
        useful = len({all(row) if other == "&&" else any(row) for row in truths}) > 1
        edits = (TextEdit(node["operator"].span, other),) if alone and useful else ()
        yield Violation(node, remark, edits, None if edits else "n >= low && n <= high")


def hidden_branch(node: Node, unit: Unit) -> Iterator[Violation]:
    """A branch whose every case an earlier branch takes, and treats differently."""
    for earlier in _earlier_branches(node):
        truths = _truth_table([earlier["condition"], node["condition"]])
        covers = truths and any(late for _, late in truths) and all(early for early, late in truths if late)
        if covers and _effect(earlier["consequence"]) != _effect(node["consequence"]):
            remark = "This branch never runs: whenever its condition holds, an earlier branch is taken."
            yield Violation(
                unwrap(node["condition"]), remark, pattern="if (specialCase) { ... } else if (usualCase) { ... }"
            )
            return


def one_answer(node: Node, unit: Unit) -> Iterator[Violation]:
    if body := node.get("body"):
        results = [n.named[0] for n in body.walk() if n.kind == "return_statement" and n.named]
        same = len(results) > 1 and len({one_line(result) for result in results}) == 1
        has_effects = any(n.kind in ("expression_statement", "throw_statement") and not is_pure(n) for n in body.walk())
        if same and is_literal(results[0]) and not has_effects:
            remark = f"Every return in this method gives {results[0].text}, whatever the conditions find."
            yield Violation(results[-1], remark, pattern="if (condition) { return a; } else { return b; }")


def _earlier_branches(choice: Node) -> Iterator[Node]:
    """The ifs whose conditions must have been false for `choice` to be reached."""
    while choice.field == "alternative" and choice.parent:
        choice = choice.parent
        yield choice
    siblings = choice.parent.named if choice.parent and choice.parent.kind == "block" else [choice]
    for sibling in reversed(siblings[: siblings.index(choice)]):
        inside = statements_of(sibling["consequence"]) if sibling.kind == "if_statement" else []
        if not inside or inside[-1].kind != "return_statement" or sibling.get("alternative"):
            break
        yield sibling


def _effect(branch: Node) -> list[str]:
    return [one_line(statement) for statement in statements_of(branch)]


def _truth_table(conditions: Sequence[Node]) -> list[list[bool]]:
    """The conditions' values in every case that matters; empty where that is not known."""
    if not all(map(is_pure, conditions)):
        return []
    atoms = [atom for condition in conditions for atom in _atoms(condition)]
    sides = [unwrap(atom[side]) for atom in atoms if operator_of(atom) in _COMPARE for side in ("left", "right")]
    constants = {value for side in sides if (value := _constant(side)) is not None}
    terms = sorted({one_line(side) for side in sides if _constant(side) is None})
    flags = sorted({one_line(atom) for atom in atoms if operator_of(atom) not in _COMPARE})
    # Between and around the constants there is room for each term to be above or below any other.
    values = sorted(
        {c + step / (len(terms) + 1) for c in constants or {0} for step in range(-len(terms), len(terms) + 1)}
    )
    if len(values) ** len(terms) * 2 ** len(flags) > _MOST_WORLDS:
        return []
    worlds = product(*[values] * len(terms), *[(0, 1)] * len(flags))
    names = {side: one_line(side) for side in (*sides, *atoms)}
    fixed = {names[side]: value for side in sides if (value := _constant(side)) is not None}
    return [
        [_holds(condition, names, fixed | dict(zip(terms + flags, world, strict=True))) for condition in conditions]
        for world in worlds
    ]


def _constant(node: Node) -> float | None:
    if node.kind == "character_literal" and len(node.text) == 3:
        return ord(node.text[1])
    return integer(node)


def _atoms(node: Node) -> Iterator[Node]:
    node = unwrap(node)
    if operator_of(node) in ("&&", "||", "!"):
        for part in node.named:
            yield from _atoms(part)
    else:
        yield node


def _holds(node: Node, names: dict[Node, str], world: dict[str, float]) -> bool:
    node = unwrap(node)
    operator = operator_of(node)
    if operator in _COMPARE:
        return bool(_COMPARE[operator](world[names[unwrap(node["left"])]], world[names[unwrap(node["right"])]]))
    if operator in ("&&", "||", "!"):
        parts = (_holds(part, names, world) for part in node.named)
        return all(parts) if operator == "&&" else any(parts) if operator == "||" else not next(parts)
    return bool(world[names[node]])

"""Which constructs a subtree may truly be said to show: what a KC's name and examples are held to."""

from kc_core.java.layout import LOOPS, operator_of
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.model.features.construct_rules import ORDERINGS, construct_of, own_construct
from kc_core.model.features.constructs import lineage
from kc_core.model.features.descriptions import controlled_by, core_of, statements_of
from kc_core.model.features.operations import DECLARATIONS, STORES, store_of
from kc_core.model.features.paths import COMPARISONS
from kc_core.model.features.subtrees import operation_at

_EVIDENT = {  # whatever else they do
    "return_statement": "returning",
    "local_variable_declaration": "variables/start",
    "assignment_expression": "variables",
    "update_expression": "variables",
}
_DECIDED = frozenset({"loops/exit", "loops/skip", "objects/field/change"})


def constructs_shown(subtree: Node, unit: Unit) -> tuple[str, ...]:
    """Every construct that is true of a subtree, with the wider ones. A test and what it decides count as one."""
    subtree = operation_at(subtree)
    core = core_of(subtree)
    parts = [subtree, core]
    control = controlled_by(core)
    if control and control.kind == "if_statement":
        parts += [one for one in statements_of(control["consequence"])[-1:] if own_construct(one, unit) in _DECIDED]
    keys = [key for part in dict.fromkeys(parts) for key in (construct_of(part, unit), own_construct(part, unit))]
    if control and control.kind in LOOPS:
        keys.append(construct_of(control, unit))
    if "objects/text" in keys:
        keys.append("strings/build")
    if operator_of(core) in COMPARISONS:
        keys.append("comparing/boundary" if operator_of(core) in ORDERINGS else "comparing/equality")
    if operator_of(core) in ("&&", "||"):
        keys.append("logic/combine")
    if subtree.kind in STORES and store_of(subtree).operator in ("+", "-") and "strings/build" not in keys:
        keys.append("arithmetic/sum")
    if subtree.kind in _EVIDENT:
        keys.append(_EVIDENT[subtree.kind])
    return tuple(dict.fromkeys(wider for key in keys for wider in lineage(key)))


def shows_alone(node: Node, unit: Unit) -> bool:
    """Whether a subtree would show its construct to someone who saw nothing around it."""
    construct = construct_of(node, unit)
    if construct in ("comparing/limit/range", "comparing/limit/outside"):
        return operator_of(node) in ("&&", "||")
    if construct == "branching/chain":
        return any(child.kind == "if_statement" for child in node.all("alternative"))
    if construct == "returning/loop":
        return node.kind == "if_statement"
    if node.kind in DECLARATIONS and not node["declarator"].get("value"):
        return False
    if operator_of(node) == "=" and node["left"].text == node["right"].text:
        return False
    return construct == own_construct(node, unit)

"""What one node does, in words that hold no name or constant of the student's: the alphabet of descriptions."""

from __future__ import annotations

from typing import NamedTuple

from kc_core.java.layout import LOOPS, operator_of
from kc_core.java.resolver.files import TypedProject
from kc_core.java.syntax import METHOD_KINDS, Node, unwrap
from kc_core.java.types import CHAR, FLOATING, INTEGRAL, STRING, Type, unboxed

DECLARATIONS = frozenset({"local_variable_declaration", "field_declaration"})
STORES = DECLARATIONS | {"assignment_expression", "update_expression"}
_OPERATORS = {
    **dict.fromkeys(("<", "<=", ">", ">="), ("order", "")),
    **dict.fromkeys(("==", "!="), ("equality", "")),
    **dict.fromkeys(("&&", "&"), ("logic", "and")),
    **dict.fromkeys(("||", "|"), ("logic", "or")),
    **dict.fromkeys(("+", "-"), ("sum", "")),
    **dict.fromkeys(("/", "%"), ("division", "")),
}
_FAMILIES = ("java.util.List", "java.util.Map", "java.util.Collection")  # an ArrayList is used as any list is


class Operation(NamedTuple):
    family: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.family}:{self.detail}"


class Store(NamedTuple):
    """A declaration, an assignment or `++`, with `x = x + y` read as `x += y`."""

    target: Node
    value: Node | None
    operator: str  # empty where the old value is not used


def store_of(node: Node) -> Store:
    if node.kind == "update_expression":
        return Store(unwrap(node.named[0]), None, "+")
    holder = node["declarator"] if node.kind in DECLARATIONS else node
    target, written = unwrap(holder.named[0]), holder.get("value") or holder.get("right")
    value = unwrap(written) if written else None
    if holder is node and operator_of(node) != "=":
        return Store(target, value, operator_of(node)[:-1])
    if value and value.kind == "binary_expression":
        first = value
        while first.kind == "binary_expression":
            first = unwrap(first["left"])
        if _spelled(first) == _spelled(target):
            return Store(target, unwrap(value["right"]), operator_of(value))
        if _spelled(unwrap(value["right"])) == _spelled(target):
            return Store(target, unwrap(value["left"]), operator_of(value))
    return Store(target, value, "")


def operation_of(node: Node, typed: TypedProject) -> Operation:
    kind = node.kind
    if kind == "binary_expression":
        if typed.type_of(node) is STRING:
            return Operation("join")
        return Operation(*_OPERATORS.get(operator_of(node), ("product", "")))
    if kind == "method_invocation":
        return _call(node, typed)
    if kind in STORES:
        return _store(node, typed)
    if kind in ("object_creation_expression", "array_creation_expression"):
        return Operation("new " + type_class(typed.type_of(node), typed))
    if kind in ("identifier", "field_access"):
        variable = typed.variable(node)
        if variable is None:
            return Operation("length" if node.text.endswith("length") else "name")
        return Operation("field" if variable.kind == "field" else "variable", type_class(variable.type, typed))
    if kind == "if_statement":
        otherwise = node.get("alternative")
        is_chain = node.field == "alternative" or (otherwise is not None and otherwise.kind == kind)
        return Operation("chain" if is_chain else "if", "else" if otherwise and not is_chain else "")
    if kind in LOOPS:
        condition = node.get("condition")
        is_endless = condition is not None and unwrap(condition).kind == "true"
        return Operation("loop", "forever" if is_endless else kind)
    if kind == "return_statement":
        return Operation("return", type_class(typed.type_of(node.named[0]), typed) if node.named else "")
    return Operation(kind)


def type_class(java_type: Type, typed: TypedProject) -> str:
    """As much of a type as changes how it is used."""
    java_type = unboxed(java_type)
    if java_type in INTEGRAL and java_type is not CHAR:
        return "int"
    if java_type in FLOATING:
        return "real"
    if java_type.kind != "class":
        return java_type.name if java_type.is_primitive else java_type.kind
    if not java_type.name.startswith("java."):
        return "object"
    family = next((name for name in _FAMILIES if java_type.arguments and typed.hierarchy.as_super(java_type, name)), "")
    return (family or java_type.name).rpartition(".")[2]


def enclosing(node: Node, kinds: frozenset[str]) -> Node | None:
    """The nearest node of these kinds above, within the same method."""
    for above in node.ancestors():
        if above.kind in kinds:
            return above
        if above.kind in METHOD_KINDS:
            break
    return None


def _call(node: Node, typed: TypedProject) -> Operation:
    method, receiver, name = typed.method(node), node.get("object"), node["name"].text
    if method and method.owner.is_library:
        owner = method.owner.simple_name if method.is_static else type_class(method.owner.type, typed)
        return Operation(f"call {owner}", name)
    if method is None and receiver:
        return Operation(f"call {type_class(typed.type_of(receiver), typed)}", "unknown")
    if method and method.node is enclosing(node, METHOD_KINDS) and not receiver:
        return Operation("recursion")
    is_own = receiver is None or receiver.kind == "this" or (method is not None and method.is_static)
    return Operation("call own" if is_own else "call object", type_class(typed.type_of(node), typed))


def _store(node: Node, typed: TypedProject) -> Operation:
    target, value, operator = store_of(node)
    variable = typed.variable(target)
    if target.kind == "array_access":
        return Operation("store element")
    if not operator:
        how = "declare" if node.kind in DECLARATIONS else "assign"
    elif variable and variable.type is STRING:
        how = "append"
    else:
        how = "step" if value is None or typed.constant(value) is not None else "accumulate"
    return Operation("store field" if variable and variable.kind == "field" else f"store {how}", how)


def _spelled(node: Node) -> str:
    return node.text.removeprefix("this.")

"""Reading the annotations of a test's declarations."""

from __future__ import annotations

from kc_core.interpreter.library.numbers import box
from kc_core.java.rejections import Unsupported
from kc_core.java.resolver.files import TypedProject
from kc_core.java.syntax import Node
from kc_core.java.types import Type


def annotations_of(declaration: Node | None) -> dict[str, Node]:
    """By simple name."""
    modifiers = (
        next((child for child in declaration.children if child.kind == "modifiers"), None) if declaration else None
    )
    found = [child for child in modifiers.children if child.kind.endswith("annotation")] if modifiers else []
    return {last_word(annotation["name"]): annotation for annotation in found}


def last_word(name: Node) -> str:
    """`Ordered` of `a.b.Ordered`, and of `Ordered.class`."""
    return name.text.removesuffix(".class").rpartition(".")[2].strip()


def elements_of(annotation: Node) -> dict[str, list[Node]]:
    """The values that it gives to each name; a single value counts as an array of one."""
    arguments, found = annotation.get("arguments"), {}
    for argument in arguments.named if arguments else ():
        is_pair = argument.kind == "element_value_pair"
        name, value = (argument["key"].text, argument["value"]) if is_pair else ("value", argument)
        found[name] = value.named if value.kind == "element_value_array_initializer" else [value]
    return found


def constant(typed: TypedProject, value: Node, body: Node) -> object:
    """As a running value. `body` is that of the annotated method, where the same names can be seen."""
    fragment = typed.fragment(value, body, None)
    if (found := fragment.constant(value)) is None:
        raise Unsupported("this value of an annotation is not known", value)
    return box(str(fragment.type_of(value)), found)


def class_literal(typed: TypedProject, value: Node, body: Node) -> Type:
    literal = typed.fragment(value, body, None).type_of(value)
    if not literal.arguments or literal.has_unknown:
        raise Unsupported("this class is not known", value)
    return literal.arguments[0].erasure

"""Blocks, declarations, `if` and jumps. A statement's code returns None to go on, and otherwise a signal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from kc_core.behaviour import assignments, types
from kc_core.behaviour.context import Context, modifiers, spelling, type_named
from kc_core.behaviour.machine import Code, Frame
from kc_core.behaviour.typed import Typed
from kc_core.behaviour.values import BREAK, CONTINUE, NOTHING, UNSET, Jump
from kc_core.java.flow import is_switch_value, jump_target
from kc_core.java.rejections import Unsupported, WouldNotCompile
from kc_core.java.syntax import Node

_HAVE_EFFECTS = frozenset({*assignments.RULES, "method_invocation", "object_creation_expression"})


def do_nothing(f: Frame) -> None:
    return None


def sequence(codes: Sequence[Code]) -> Code:
    if len(codes) < 2:
        return codes[0] if codes else do_nothing
    if len(codes) == 2:
        first, second = codes
        return lambda f: second(f) if (signal := first(f)) is None else signal

    def run(f: Frame) -> Any:
        for code in codes:
            signal = code(f)
            if signal is not None:
                return signal
        return None

    return run


def block(context: Context, node: Node) -> Code:
    outside = context.scope
    codes = [context.statement(child) for child in node.children[1:-1]]
    context.scope = outside
    return sequence([code for code in codes if code is not do_nothing])


def substatement(context: Context, node: Node) -> Code:
    """The body of an `if`, a loop or a label."""
    if node.kind == "local_variable_declaration":
        raise WouldNotCompile("a declaration needs braces around it here", node)
    return context.statement(node)


def empty(context: Context, node: Node) -> Code:
    return do_nothing


def expression_statement(context: Context, node: Node) -> Code:
    inner = node.children[0]
    return context.statement(inner) if inner.kind == "switch_expression" else effect(context, inner)


def effect(context: Context, node: Node) -> Code:
    """An expression whose value is dropped."""
    if node.kind not in _HAVE_EFFECTS:
        raise WouldNotCompile("this is not a statement", node)
    if node.kind in assignments.RULES and context.is_plain(node):
        typed = assignments.RULES[node.kind](context, node, True)
        context.note(node, typed)
        return typed.code
    code = context.expression(node).code

    def run(f: Frame) -> None:
        code(f)

    return run


def is_final(declaration: Node) -> bool:
    words = [word for word in modifiers(declaration) if "annotation" not in word]
    if words not in ([], ["final"]):
        raise WouldNotCompile(f"a local variable cannot be {' '.join(words)}", declaration)
    return bool(words)


def declaration(context: Context, node: Node) -> Code:
    final, declarators = is_final(node), node.all("declarator")
    codes = []
    for declarator in declarators:
        name, value, dimensions = declarator.children[0], declarator.get("value"), declarator.get("dimensions")
        if spelling(node["type"]) == "var":
            if not value or dimensions or len(declarators) > 1:
                raise WouldNotCompile("var needs one variable with a value", node)
            initial = context.expression(value)
            if initial.type in ("null", "void"):
                raise WouldNotCompile("var needs a value that has a type", node)
            variable = context.declare(name, types.known(initial.type), final)
        else:
            variable = context.declare(name, type_named(node["type"], dimensions), final)
            if final and not value:
                raise Unsupported("a final variable without a value is not supported", node)
            initial = context.value(value, variable.type) if value else Typed(lambda f: UNSET, variable.type)
        if final and not context.is_patched(node):
            variable.constant = initial.value
        codes.append(assignments.store(context.machine, variable, initial.code))
    return sequence(codes)


def if_statement(context: Context, node: Node) -> Code:
    children = node.children
    holds, then = context.condition(children[1]), substatement(context, children[2])
    if len(children) == 3:
        return lambda f: then(f) if holds(f) else None
    otherwise = substatement(context, children[4])
    return lambda f: then(f) if holds(f) else otherwise(f)


def hand_up(result: Typed) -> Code:
    """A value as the signal of a `return` or `yield`."""
    code = result.code
    if result.type in types.PRIMITIVE or result.value is not None:
        return code
    return lambda f: NOTHING if (value := code(f)) is None else value


def return_statement(context: Context, node: Node) -> Code:
    returns = context.method.returns
    if context.yields is not None or any(map(is_switch_value, context.enclosing(node))):
        raise WouldNotCompile("return cannot leave a switch expression", node)
    if context.method.node.kind != "method_declaration":
        raise Unsupported("return in a constructor or an initialiser is not supported", node)
    if (len(node.children) == 2) != (returns == "void"):
        raise WouldNotCompile(f"the method must return {'nothing' if returns == 'void' else returns}", node)
    return (lambda f: NOTHING) if returns == "void" else hand_up(context.value(node.children[1], returns))


def jump(context: Context, node: Node) -> Code:
    jump_target(node, context.enclosing(node))
    keyword, label = node.children[:2]
    signal = Jump(keyword.kind, label.text) if label.is_named else BREAK if keyword.kind == "break" else CONTINUE
    return lambda f: signal


def labelled(context: Context, node: Node) -> Code:
    label = node.children[0].text
    if any(outer.kind == node.kind and outer.children[0].text == label for outer in context.enclosing(node)):
        raise WouldNotCompile(f"the label {label} is already in use", node)
    body, leave = substatement(context, node.children[2]), Jump("break", label)
    return lambda f: None if (signal := body(f)) == leave else signal


RULES = {
    "block": block,
    "constructor_body": block,
    ";": empty,
    "expression_statement": expression_statement,
    "local_variable_declaration": declaration,
    "if_statement": if_statement,
    "return_statement": return_statement,
    "break_statement": jump,
    "continue_statement": jump,
    "labeled_statement": labelled,
}

"""`throw`, `try`, `assert`, and the rule that a checked exception is caught or declared."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from kc_core.behaviour import types
from kc_core.behaviour.context import Context, modifiers, spelling, type_named
from kc_core.behaviour.machine import Abstained, Code, Frame, Thrown, null_pointer
from kc_core.java.rejections import Unsupported, WouldNotCompile
from kc_core.java.syntax import Node, unwrap

_QUERIES = frozenset({"length", "size", "isEmpty", "equals", "contains"})


def throw(context: Context, node: Node) -> Code:
    operand = node.children[1]
    exception = context.expression(operand)
    if exception.type not in types.EXCEPTIONS:
        raise (Unsupported if exception.type == "null" else WouldNotCompile)(f"{exception.type} is thrown", node)
    try:
        check_handled(context, exception.type, node)
    except WouldNotCompile:
        if unwrap(operand).kind == "identifier":  # javac works out what a rethrown exception can be
            raise Unsupported("rethrowing a checked exception is not supported", node) from None
        raise
    code = exception.code

    def run(f: Frame) -> None:
        thrown = code(f)
        if thrown is None:
            raise null_pointer(node)
        thrown.node = thrown.node or node
        raise thrown

    return run


def assertion(context: Context, node: Node) -> Code:
    """One that holds does the same whether or not the JVM checks assertions."""
    for part in node.walk():
        is_query = part.kind != "method_invocation" or (part.get("object") and part["name"].text in _QUERIES)
        if not is_query or part.kind in ("assignment_expression", "update_expression"):
            raise Unsupported("an assertion that may change something is not supported", node)
    holds = context.condition(node.named[0])
    for message in node.named[1:]:
        context.expression(message)

    def run(f: Frame) -> None:
        with suppress(Thrown):
            if holds(f):
                return
        raise Abstained("an assertion fails, which matters only where they are checked", node)

    return run


def check_handled(context: Context, exception: str, node: Node) -> None:
    if exception not in types.CHECKED:
        return
    handled, inner = list(context.method.throws), node
    for outer in context.enclosing(node):
        if outer.kind == "try_statement":
            if inner.field == "body":
                handled += [spelling(name) for clause in _catches(outer) for name in _caught(clause)]
            if outer.children[-1].kind == "finally_clause":  # one that never ends normally swallows the exception
                handled.append("finally")
        inner = outer
    if not {*types.lineage(exception), "Throwable"}.intersection(handled):
        raise (Unsupported if "finally" in handled else WouldNotCompile)(
            f"{exception} must be caught or declared", node
        )


def try_statement(context: Context, node: Node) -> Code:
    last = node.children[-1]
    if last.kind == "block":
        raise WouldNotCompile("try needs a catch or a finally", node)
    body = context.statement(node["body"])
    handlers: dict[str, tuple[int, Code]] = {}
    for clause in _catches(node):
        handlers |= _handlers(context, clause, handlers)
    cleanup = context.statement(last.children[1]) if last.kind == "finally_clause" else None

    def guarded(f: Frame) -> Any:
        try:
            return body(f)
        except Thrown as thrown:
            name = next((name for name in types.lineage(thrown.name) if name in handlers), None)
            if name is None:
                raise
            slot, handler = handlers[name]
            f[slot] = thrown
        return handler(f)

    if cleanup is None:
        return guarded

    def cleaned_up(f: Frame) -> Any:
        try:
            signal = guarded(f)
        except Thrown as thrown:
            if thrown.name not in types.EXCEPTIONS:
                raise Abstained("the depth at which the stack overflows matters here", node) from None
            if (overriding := cleanup(f)) is None:
                raise
            return overriding
        return signal if (overriding := cleanup(f)) is None else overriding

    return cleaned_up


def _catches(node: Node) -> list[Node]:
    return [child for child in node.children if child.kind == "catch_clause"]


def _caught(clause: Node) -> list[Node]:
    return next(part for part in clause.children[2].children if part.kind == "catch_type").named


def _handlers(context: Context, clause: Node, earlier: dict[str, tuple[int, Code]]) -> dict[str, tuple[int, Code]]:
    names = [type_named(name) for name in _caught(clause)]
    for position, name in enumerate(names):
        if name not in types.EXCEPTIONS:
            raise WouldNotCompile(f"{name} is not an exception", clause)
        if name == "IOException":
            raise Unsupported("catching IOException is not supported", clause)
        if {*earlier, *names[:position], *names[position + 1 :]}.intersection(types.lineage(name)):
            raise WouldNotCompile(f"{name} has already been caught", clause)
    shared = next(above for above in types.lineage(names[0]) if all(above in types.lineage(name) for name in names))
    parameter, outside = clause.children[2], context.scope
    variable = context.declare(parameter["name"], shared, len(names) > 1 or "final" in modifiers(parameter))
    handler = context.statement(clause["body"])
    context.scope = outside
    return dict.fromkeys(names, (variable.slot, handler))


RULES = {"assert_statement": assertion, "throw_statement": throw, "try_statement": try_statement}

"""`throw`, `try` and `assert`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from operator import itemgetter
from typing import Any

from kc_core.interpreter.callbacks import call
from kc_core.interpreter.classes import ClassTable
from kc_core.interpreter.compiler.context import Context
from kc_core.interpreter.compiler.statements import condition, do_nothing, initialisation
from kc_core.interpreter.library_classes import type_key
from kc_core.interpreter.machine import Code, Frame
from kc_core.interpreter.stops import Abstained, Thrown, null_pointer
from kc_core.java.rejections import Unsupported
from kc_core.java.syntax import Node

_QUERIES = frozenset({"length", "size", "isEmpty", "equals", "contains"})


def throw(context: Context, node: Node) -> Code:
    code = context.expression(node.children[1]).code

    def run(f: Frame) -> None:
        exception = code(f)
        if exception is None:
            raise null_pointer(node)
        exception.node = exception.node or node
        raise Thrown.of(exception)

    return run


def assertion(context: Context, node: Node) -> Code:
    """One that holds does the same whether or not the JVM checks assertions."""
    for part in node.named[0].walk():
        is_query = part.kind != "method_invocation" or (part.get("object") and part["name"].text in _QUERIES)
        if not is_query or part.kind in ("assignment_expression", "update_expression"):
            raise Unsupported("an assertion that may change something is not supported", node)
    holds = condition(context, node.named[0])

    def run(f: Frame) -> None:
        with suppress(Thrown):
            if holds(f):
                return
        raise Abstained("an assertion fails, which matters only where they are checked", node)

    return run


def try_statement(context: Context, node: Node) -> Code:
    code, resources = context.statement(node["body"]), node.get("resources")
    for resource in reversed(resources.named) if resources else ():
        code = _with_resource(context, resource, code)
    clauses = [clause for clause in node.children if clause.kind == "catch_clause"]
    if clauses:
        code = _with_handlers(context, clauses, code)
    last = node.children[-1]
    return _with_cleanup(code, context.statement(last.children[1]), node) if last.kind == "finally_clause" else code


def _with_handlers(context: Context, clauses: list[Node], body: Code) -> Code:
    classes, handlers = context.classes, []
    for clause in clauses:
        parameter = clause.children[2]
        caught = next(part for part in parameter.children if part.kind == "catch_type").named
        keys = frozenset(type_key(context.type_of(written)) for written in caught)
        handlers.append((keys, context.declare(parameter["name"]), context.statement(clause["body"]), clause))

    def guarded(f: Frame) -> Any:
        try:
            return body(f)
        except Thrown as thrown:
            exception = classes.exception(thrown)
            found = next((handler for handler in handlers if handler[0] & exception.cls.supertypes), None)
            if found is None:
                raise
            _, slot, handle, clause = found
            _check_depth_is_no_matter(thrown, clause)
            f[slot] = exception
        return handle(f)

    return guarded


def _with_cleanup(body: Code, cleanup: Code, node: Node) -> Code:
    def cleaned_up(f: Frame) -> Any:
        try:
            signal = body(f)
        except Thrown as thrown:
            _check_depth_is_no_matter(thrown, node)
            if (overriding := cleanup(f)) is None:
                raise
            return overriding
        return signal if (overriding := cleanup(f)) is None else overriding

    return cleaned_up


def _with_resource(context: Context, resource: Node, body: Code) -> Code:
    machine, classes, name = context.machine, context.classes, resource.get("name")
    declare = initialisation(context, resource) if name else do_nothing
    read = itemgetter(context.declare(name)) if name else context.expression(resource.children[0]).code

    def close(value: Any) -> None:
        if value is not None:
            machine.node = resource
            call(machine, value, "close()")

    def run(f: Frame) -> Any:
        declare(f)
        value = read(f)
        try:
            signal = body(f)
        except Thrown as thrown:
            _check_depth_is_no_matter(thrown, resource)
            _close_after(classes, thrown, close, value)
            raise
        close(value)
        return signal

    return run


def _close_after(classes: ClassTable, thrown: Thrown, close: Callable[[Any], None], value: Any) -> None:
    try:
        close(value)
    except Thrown as second:
        classes.exception(thrown).suppressed.append(classes.exception(second))


def _check_depth_is_no_matter(thrown: Thrown, node: Node) -> None:
    if thrown.name == "StackOverflowError":
        raise Abstained("the depth at which the stack overflows matters here", node) from None


RULES = {
    "assert_statement": assertion,
    "throw_statement": throw,
    "try_statement": try_statement,
    "try_with_resources_statement": try_statement,
}

"""Code that records, statement by statement, the values that a run sets, tests, passes and returns."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from kc_core.interpreter.arithmetic import numeric_cast
from kc_core.interpreter.compilation import Compilation
from kc_core.interpreter.compiler.bodies import compile_body
from kc_core.interpreter.compiler.compilers import Compiler
from kc_core.interpreter.compiler.operands import Operand
from kc_core.interpreter.display import shown
from kc_core.interpreter.machine import Code, Frame
from kc_core.interpreter.routines import LazyBodies, Routine
from kc_core.interpreter.stops import Thrown
from kc_core.java.literals import from_code_units
from kc_core.java.syntax import Node, unwrap
from kc_core.java.types import INTEGRAL, LONG, VOID, Type, is_immutable, unboxed

MOST_STEPS = 200

Kind = Literal["call", "run", "test", "return", "throw"]
Values = dict[str, str]

_SIMPLE = frozenset(
    {"expression_statement", "local_variable_declaration", "explicit_constructor_invocation", "throw_statement"}
    | {"return_statement", "yield_statement", "break_statement", "continue_statement"}
)
_READS = frozenset({"identifier", "field_access", "array_access", "method_invocation"})
_CHANGES = frozenset({"assignment_expression", "update_expression"})


class RecordedStep(NamedTuple):
    """A statement's step comes when it has finished, and so after those of the methods that it calls.

    call     `node` is the method's name, and `values` its parameters
    run      `values` are what the statement set or changed, as in `("a[2]", "7")`
    test     `node` is a condition or a switch's selector, `values` are what it read, and `result` is its value
    return   `values` are what it read, and `result` is what it returns, if anything
    throw    `values` are what the statement or condition had read, and `result` is the exception's class
    """

    number: int  # from 1
    depth: int  # 0 in the first method, and one more in each that is called
    kind: Kind
    node: Node
    values: tuple[tuple[str, str], ...]
    result: str = ""
    printed: str = ""


class _Pending:
    """What is known so far of a step that has begun."""

    def __init__(self) -> None:
        self.reads: Values = {}
        self.writes: Values = {}
        self.result = ""


class Recorder:
    def __init__(self, compilation: Compilation, most: int) -> None:
        self.bodies = LazyBodies(self._compile)
        self.first: list[RecordedStep] = []
        self.last: deque[RecordedStep] = deque(maxlen=most // 2)
        self._room = most - most // 2
        self._compilation = compilation
        self.clear()

    def clear(self) -> None:
        self.first.clear()
        self.last.clear()
        self.pending = _Pending()
        self.latest: dict[Node, Any] = {}  # the value of each expression
        self.depth = -1
        self._count = self._printed = 0
        self._thrown: Thrown | None = None

    def add(self, kind: Kind, node: Node, values: Values, result: str = "") -> None:
        output = self._compilation.machine.output
        printed, self._printed = from_code_units("".join(output[self._printed :])), len(output)
        self._count += 1
        step = RecordedStep(self._count, max(self.depth, 0), kind, node, tuple(values.items()), result, printed)
        (self.first if len(self.first) < self._room else self.last).append(step)

    def as_step(self, node: Node, code: Code, finish: Callable[[Frame, _Pending, Any], None]) -> Code:
        def run(f: Frame) -> Any:
            outer, self.pending = self.pending, (pending := _Pending())
            try:
                result = code(f)
            except Thrown as thrown:
                if thrown is not self._thrown:
                    self._thrown = thrown
                    self.add("throw", node, pending.reads, thrown.name)
                raise
            finally:
                self.pending = outer
            finish(f, pending, result)
            return result

        return run

    def _compile(self, routine: Routine) -> Code | None:
        if routine.typed is not self._compilation.typed:
            return None
        body = compile_body(_Recording(self._compilation, routine, self))
        declaration, machine = routine.method and routine.method.node, routine.machine
        parameters = routine.method.parameters if routine.method else ()

        def run(f: Frame) -> Any:
            outer, self.pending = self.pending, _Pending()
            self.depth += 1
            if declaration:
                given = {given.name: shown(machine, f[routine.slot(given.name)], given.type) for given in parameters}
                self.add("call", declaration["name"], given)
            try:
                return body(f)
            finally:
                self.depth -= 1
                self.pending = outer

        return run


class _Recording(Compiler):
    def __init__(self, compilation: Compilation, routine: Routine, recorder: Recorder) -> None:
        super().__init__(compilation.classes, routine)
        self._recorder = recorder

    def is_plain(self, node: Node) -> bool:
        return False

    def expression(self, node: Node) -> Operand:
        operand, recorder, parent = super().expression(node), self._recorder, node.parent
        inner, java_type = operand.code, operand.type
        is_returned = bool(parent and parent.kind in ("return_statement", "yield_statement"))
        is_read = node.kind in _READS and java_type is not VOID and self._is_worth_showing(node)

        def noting(f: Frame) -> Any:
            recorder.latest[node] = value = inner(f)
            if is_read:
                recorder.pending.reads[_one_line(node)] = self._shown(value, java_type)
            elif node.kind in _CHANGES:
                self._note_change(node, value, java_type)
            if is_returned:
                recorder.pending.result = self._shown(value, java_type)
            return value

        def tested(f: Frame, pending: _Pending, value: Any) -> None:
            recorder.add("test", unwrap(node), pending.reads | pending.writes, self._shown(value, java_type))

        if node.field == "condition" and parent and parent.kind != "ternary_expression":
            return Operand(recorder.as_step(unwrap(node), noting, tested), java_type)
        if node.field in ("init", "update") and parent and parent.kind == "for_statement":
            return Operand(recorder.as_step(node, noting, self._finisher(node)), java_type)
        return Operand(noting, java_type)

    def statement(self, node: Node) -> Code:
        code, loop = super().statement(node), node.parent
        if node.kind in _SIMPLE and node.children[0].kind != "switch_expression":
            code = self._recorder.as_step(node, code, self._finisher(node))
        if not (loop and loop.kind == "enhanced_for_statement" and node.field == "body"):
            return code
        name = loop["name"]

        def next_element(f: Frame) -> Any:
            self._recorder.add("run", name, self._declared(f, [name]))
            return code(f)

        return next_element

    def _finisher(self, node: Node) -> Callable[[Frame, _Pending, Any], None]:
        names = [declarator["name"] for declarator in node.all("declarator") if declarator.get("value")]
        call = node.children[0] if node.kind == "expression_statement" else node
        receiver = call.get("object") if call.kind == "method_invocation" else None
        is_changed = receiver and self._is_worth_showing(receiver) and not is_immutable(self.typed.type_of(receiver))
        changed = receiver if is_changed and receiver and self.typed.variable(receiver) else None
        recorder = self._recorder

        def finish(f: Frame, pending: _Pending, signal: Any) -> None:
            if node.kind == "return_statement":
                recorder.add("return", node, pending.reads, pending.result)
                return
            values = pending.writes | self._declared(f, names)
            if changed and changed in recorder.latest:  # a static method's receiver is not read
                values[_one_line(changed)] = self._shown(recorder.latest[changed], self.typed.type_of(changed))
            recorder.add("run", node, values, pending.result)

        return finish

    def _declared(self, f: Frame, names: list[Node]) -> Values:
        variables = (self.typed.variable(name) for name in names)
        return {v.name: self._shown(f[self.routine.slot(v.name)], v.type) for v in variables if v}

    def _note_change(self, node: Node, value: Any, java_type: Type) -> None:
        target, plain = unwrap(node.named[0]), unboxed(java_type)
        if node.children[-1].kind in ("++", "--"):  # it gave the old value
            value += 1 if node.children[-1].kind == "++" else -1
            narrow = numeric_cast(LONG, plain) if plain in INTEGRAL else None
            value = narrow(value) if narrow else value
        self._recorder.pending.writes[self._place(target)] = self._shown(value, plain)

    def _place(self, target: Node) -> str:
        if target.kind != "array_access":
            return _one_line(target)
        return f"{self._place(unwrap(target['array']))}[{int(self._recorder.latest[target['index']])}]"

    def _is_worth_showing(self, node: Node) -> bool:
        """Not `System.out`, a Scanner, or the array of which only an element is read."""
        variable, java_type = self.typed.variable(node), self.typed.type_of(node)
        is_foreign = bool(variable and variable.owner and variable.owner.is_library)
        is_tool = java_type.name.startswith("java.io.") or java_type.name in ("java.util.Scanner", "java.util.Random")
        return not (is_foreign or is_tool or node.field == "array")

    def _shown(self, value: Any, java_type: Type) -> str:
        return shown(self.machine, value, java_type)


def _one_line(node: Node) -> str:
    return " ".join(node.text.split())

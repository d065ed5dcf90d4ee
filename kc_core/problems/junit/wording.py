"""A failed test in a student's words: the call as the test wrote it, what it gave, and what was expected."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple

from kc_core.interpreter.callbacks import is_instance, to_string
from kc_core.interpreter.library.arrays import deep_equals
from kc_core.interpreter.library.expectations import Mismatch, items_of
from kc_core.interpreter.library.mappings import JavaMap
from kc_core.interpreter.library.optionals import Maybe
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.program import Program
from kc_core.interpreter.stops import Interrupted, Thrown
from kc_core.interpreter.values import Array, Class, EnumConstant, Instance, Lambda, Native
from kc_core.java.literals import from_code_units, quoted
from kc_core.java.syntax import Node, unwrap
from kc_core.java.typed import TypedTree
from kc_core.java.types import CHAR, FLOAT, OBJECT, Type, unboxed
from kc_core.problems.junit.needs import own_calls, written
from kc_core.problems.phrases import shortened, stop_phrase

_LONGEST_VALUE = 100
_LEAD_IN = 30  # characters of two long texts that are shown before their first difference
_CAPTURES = frozenset({"java.io.ByteArrayOutputStream", "java.io.StringWriter"})


class Account(NamedTuple):
    sentence: str
    suspects: tuple[Node, ...] = ()
    got: str = ""
    expected: str = ""


@dataclass
class Narrator:
    """For use within the run that failed, since values are shown by the student's own `toString`."""

    program: Program
    typed: TypedTree
    body: Node  # of the test
    arguments: dict[str, str] = field(default_factory=dict)  # the test's parameters, and how each is shown

    def show(self, value: Any, java_type: Type = OBJECT) -> str:
        machine = self.program.machine
        if isinstance(value, str):
            return quoted(shortened(from_code_units(value), _LONGEST_VALUE))
        if isinstance(value, Class | Lambda):
            return value.simple_name if isinstance(value, Class) else "the test's condition"
        is_own = type(value) is Instance and machine.classes.is_overridden(value, "toString()")
        if is_own or (
            isinstance(value, Native) and not is_instance(machine, value, "Iterable") and not isinstance(value, JavaMap)
        ):
            try:
                return shortened(from_code_units(to_string(machine, value)), _LONGEST_VALUE)
            except Interrupted:
                pass
        return self.program.show(value, unboxed(java_type) if unboxed(java_type) in (CHAR, FLOAT) else OBJECT)

    def stopped(self, stop: Interrupted) -> Account:
        """For an exception that the test did not expect, or a loop without end."""
        subject = self._last_act(stop.call) if stop.call and stop.call.kind == "lambda_expression" else stop.call
        phrase = _phrase(stop)
        if (
            isinstance(stop, Thrown)
            and stop.value
            and stop.value.is_message_known
            and stop.value.message
            and not stop.detail
        ):
            phrase += f" ({self.show(stop.value.message)})"
        if subject is None and stop.node and stop.node.source is self.body.source:
            subject = stop.node
        return Account(f"{self._code(subject) if subject else 'it'} {phrase}", self._suspects(subject))

    def mismatch(self, mismatch: Mismatch) -> Account:
        note = shortened(" ".join(from_code_units(mismatch.note or "").split()), _LONGEST_VALUE)
        if mismatch.aspect == "fail":
            return Account(f"it says {quoted(note)}" if note else "it reaches fail()", self._suspects(self.body))
        account = self._on_value(mismatch) if mismatch.aspect == "value" else self._on_exception(mismatch)
        return account._replace(sentence=f"{account.sentence} ({note})") if note else account

    def _on_exception(self, mismatch: Mismatch) -> Account:
        subject = self._last_act(mismatch.subject or self.body)
        start, suspects = self._code(subject), self._suspects(subject)
        wanted = mismatch.wanted.format(*map(self._show_wanted, mismatch.values))
        if mismatch.aspect == "message":
            sentence = f"{start} throws with the message {self.show(mismatch.got)}; expected {wanted}"
            return Account(sentence, suspects, *self._plain(mismatch.got, mismatch.values, mismatch.wanted))
        wanted = "an exception" if wanted == "Throwable" else wanted
        if mismatch.got is None:
            return Account(f"{start} throws nothing; expected {wanted}", suspects)
        thrown: Thrown = mismatch.got
        return Account(f"{start} {_phrase(thrown)}; expected {wanted}", suspects, thrown.name, wanted)

    def _on_value(self, mismatch: Mismatch) -> Account:
        got, values, subject = mismatch.got, mismatch.values, mismatch.subject
        if subject and mismatch.wanted == "{}" and (other := self._swapped(subject)):
            got, values, subject = values[0], (got,), other
        subject = subject and self._origin(subject)
        java_type = self.typed.type_of(subject) if subject else OBJECT
        suspects, plain = (
            self._suspects(subject) or self._suspects(self.body)[::-1],
            self._plain(got, values, mismatch.wanted),
        )
        if subject and self._is_printed(subject):
            start = f"{self._code(self._last_act(self.body, subject))} prints"
        else:
            verb = "returns" if subject and subject.kind == "method_invocation" else "is"
            start = f"{self._code(subject) if subject else 'the value'} {verb}"
        if mismatch.wanted == "{}" and isinstance(got, str) and isinstance(values[0], str):
            return Account(
                f"{start} {_text_difference(from_code_units(got), from_code_units(values[0]))}", suspects, *plain
            )
        shown = self.show(got, java_type)
        wanted = mismatch.wanted.format(*(self._show_wanted(value, java_type, got) for value in values))
        if mismatch.wanted == "{}" and (shown == wanted or "…" in shown + wanted):
            wanted += self._hidden_difference(got, values[0], shown == wanted)
        return Account(f"{start} {shown}; expected {wanted}", suspects, *plain)

    def _show_wanted(self, value: Any, java_type: Type = OBJECT, got: Any = "") -> str:
        """The variable arguments of an assertion are shown in the way that `got` is."""
        if not isinstance(value, Array) or value.element != "Object" or isinstance(got, Array):
            return self.show(value, java_type)
        inside = self.show(value)[1:-1]
        return (
            inside
            if isinstance(got, str | Maybe) or (len(value) == 1 and not is_instance(self.program.machine, got, "List"))
            else f"[{inside}]"
        )

    def _hidden_difference(self, got: Any, wanted: Any, look_alike: bool) -> str:
        machine = self.program.machine
        if all(isinstance(side, Array) or is_instance(machine, side, "List") for side in (got, wanted)):
            mine, theirs = items_of(machine, got, True), items_of(machine, wanted, True)
            for index, pair in enumerate(zip(mine, theirs, strict=False)):
                if not deep_equals(machine, *pair):
                    return f"; at index {index} it has {self.show(pair[0])}, not {self.show(pair[1])}"
            if len(mine) != len(theirs):
                return f"; it has {len(mine)} elements, not {len(theirs)}"
        if not look_alike or got is None or wanted is None:
            return ""
        first, second = (machine.classes.of(side).simple_name for side in (got, wanted))
        return ", but equals says that they differ" if first == second else f" as {second}, not {first}"

    def _plain(self, got: Any, values: tuple[Any, ...], wanted: str) -> tuple[str, str]:
        """Both as Java prints them, where they are simple and should be equal."""
        pair = (got, *values) if wanted == "{}" else (got, wanted) if wanted in ("true", "false", "0") else ()
        if len(pair) != 2 or not all(isinstance(side, str | int | float | EnumConstant) for side in pair):
            return "", ""
        first, second = (from_code_units(side) if isinstance(side, str) else self.show(side) for side in pair)
        return first, second

    def _swapped(self, subject: Node) -> Node | None:
        """Many tests write `assertEquals(actual, expected)`."""
        siblings = subject.parent.named if subject.parent and subject.parent.kind == "argument_list" else [subject]
        position = siblings.index(subject)
        other = siblings[position - 1] if position else None
        is_given = not self._suspects(self._origin(subject)) and not self._is_printed(self._origin(subject))
        return (
            other if other and is_given and (self._suspects(self._origin(other)) or self._is_printed(other)) else None
        )

    def _origin(self, node: Node) -> Node:
        """The call whose result a variable holds."""
        variable = self.typed.variable(node := unwrap(node))
        if variable and variable.kind == "local" and variable.initialiser and not variable.is_reassigned:
            origin = self._origin(variable.initialiser)
            return origin if origin.kind == "method_invocation" else node
        return node

    def _code(self, node: Node) -> str:
        """With the values of the variables that simply hold a constant."""

        def value_of(token: Node) -> str | None:
            variable = self.typed.variable(token)
            if variable is None or variable.is_reassigned or variable.kind == "field":
                return None
            if variable.initialiser is None:
                return (
                    self.arguments.get(token.text)
                    if variable.declaration and self.body.parent in variable.declaration.ancestors()
                    else None
                )
            return variable.initialiser.text if self.typed.constant(variable.initialiser) is not None else None

        return written(node, value_of)

    def _suspects(self, node: Node | None) -> tuple[Node, ...]:
        return tuple(dict.fromkeys(own_calls(self.program.unit.project, self.typed, node))) if node else ()

    def _is_printed(self, subject: Node) -> bool:
        return any(self.typed.type_of(node).name in _CAPTURES for node in subject.walk())

    def _last_act(self, code: Node, before: Node | None = None) -> Node:
        """The last outermost call of the student's code in a lambda or a block."""
        found = code["body"] if code.kind == "lambda_expression" else code
        end = before.start if before and code.span.contains(before.span) else code.end
        last = None
        for node in found.walk():
            is_own = (
                node in self.typed.calls
                and self.typed.calls[node].method.owner in self.program.unit.project.typed.classes.values()
            )
            if is_own and node.end <= end and (last is None or node.start >= last.end):
                last = node
        return last or found


def _phrase(stop: Interrupted) -> str:
    name = stop.name if isinstance(stop, Thrown) else None
    return stop_phrase(Outcome(exception=name, endless=name is None, node=stop.node, detail=stop.detail))


def _text_difference(got: str, wanted: str) -> str:
    """Such as `"ab"; expected "abc"`, cut down to the line and the part that differ."""
    lines = list(zip_longest(got.split("\n"), wanted.split("\n")))
    place = ""
    if len(lines) > 1 and max(len(got), len(wanted)) > _LONGEST_VALUE // 2:
        number, (mine, theirs) = next(each for each in enumerate(lines, 1) if each[1][0] != each[1][1])
        if mine is None or theirs is None:
            if not (mine or theirs):
                return "no line break at the end; expected one" if mine is None else "an extra line break at the end"
            return f"no line {number}; expected {_part(theirs)}" if mine is None else f"an extra line, {_part(mine)}"
        got, wanted, place = mine, theirs, f" on line {number}"
    common = next((at for at, pair in enumerate(zip_longest(got, wanted)) if pair[0] != pair[1]), 0)
    start = common - _LEAD_IN if common > _LONGEST_VALUE - _LEAD_IN else 0
    return f"{_part(got, start)}{place}; expected {_part(wanted, start)}"


def _part(text: str, start: int = 0) -> str:
    return quoted(("…" if start else "") + shortened(text[start:], _LONGEST_VALUE))

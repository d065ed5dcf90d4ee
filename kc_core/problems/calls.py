"""An example that is one call of a method."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from kc_core.interpreter.marshalling import importer, is_flat
from kc_core.interpreter.program import DEFAULT_STEPS, Program
from kc_core.interpreter.shapes import Value, is_plain_data
from kc_core.java.types import is_immutable
from kc_core.java.units import Signature
from kc_core.problems.case import Case, Result, Verdict
from kc_core.problems.examples import Example, agrees, describe, first_difference, floods
from kc_core.problems.notation import java_literal


class _Prepared:
    """The example as running values, for a method that takes plain values or arrays and is judged by its result."""

    __slots__ = ("arguments", "copiers", "expected")

    def __init__(self, program: Program, example: Example) -> None:
        machine, method = program.machine, program.method
        pairs = zip(method.parameter_types, example.arguments, strict=True)
        self.arguments = [importer(java_type)(machine, value) for java_type, value in pairs]
        self.copiers: list[tuple[int, Callable[[Any], Any]]] = [  # for the arrays, which a call may modify
            (position, type(self.arguments[position]) if is_immutable(java_type.element) else _deep_copy)
            for position, java_type in enumerate(method.parameter_types)
            if java_type.is_array and self.arguments[position] is not None
        ]
        self.expected = importer(method.returns)(machine, example.result)


class CallCase(Case):
    __slots__ = ("_from_reference", "_prepared", "_prepared_for", "example", "signature", "size")

    def __init__(self, signature: Signature, example: Example, from_reference: bool = False) -> None:
        self.signature = signature
        self.example = example
        self.size = len(repr(example.arguments))
        self._from_reference = from_reference
        self._prepared: _Prepared | None = None
        self._prepared_for: Signature | None = None

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return CallCase, (self.signature, self.example, self._from_reference)  # running values cannot be pickled

    def passes(self, program: Program, steps: int = DEFAULT_STEPS) -> bool:
        if program.signature is not self._prepared_for:
            self._prepare(program)
        prepared = self._prepared
        if prepared is None:
            return agrees(program.signature, self.example, program.run(self.example.arguments, steps))
        if not prepared.copiers:
            return program.returns(prepared.arguments, prepared.expected, steps)
        arguments = prepared.arguments.copy()
        for position, copy in prepared.copiers:
            arguments[position] = copy(arguments[position])
        return program.returns(arguments, prepared.expected, steps)

    def check(self, program: Program, steps: int = DEFAULT_STEPS) -> Result:
        signature, example = program.signature, self.example
        outcome = program.run(example.arguments, steps)
        if outcome.returned and outcome.printed_unknown and example.printed is not None:
            outcome.abstained = True
        words = partial(describe, signature, example, outcome, self._from_reference)
        if not outcome.returned:
            is_unknown = outcome.abstained and not (example.printed is not None and floods(outcome))
            return Result(Verdict.UNKNOWN if is_unknown else Verdict.FAIL, outcome, words)
        difference = first_difference(signature, example, outcome)
        if difference is None:
            return Result(Verdict.PASS, outcome, words)
        got, expected = (_as_printed(value, difference.type) for value in (difference.got, difference.wanted))
        return Result(Verdict.FAIL, outcome, words, got=got, expected=expected)

    def _prepare(self, program: Program) -> None:
        if program.signature != self._prepared_for:
            example, method = self.example, program.method
            only_result = example.after is None and example.printed is None and not example.any_order
            is_simple = only_result and example.result is not None and is_flat(method.returns)
            is_plain = all(map(is_plain_data, method.parameter_types))
            self._prepared = _Prepared(program, example) if is_simple and is_plain else None
        self._prepared_for = program.signature


def _deep_copy(value: Any) -> Any:
    return type(value)(map(_deep_copy, value)) if isinstance(value, list) else value


def _as_printed(value: Value, java_type: str) -> str:
    return value if isinstance(value, str) else java_literal(value, java_type).rstrip("Lf")

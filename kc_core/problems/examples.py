"""An example of a method problem, and whether a call did what it asks. `interpreter.shapes` describes its values."""

from __future__ import annotations

import math
from typing import NamedTuple

import msgspec

from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.shapes import Value, shape_of
from kc_core.java.types import DOUBLE, FLOAT, Type, is_immutable, unboxed
from kc_core.java.units import Signature
from kc_core.problems.console.output import tokens_of
from kc_core.problems.notation import as_type, call_text, java_literal
from kc_core.problems.phrases import LONGEST_SHOWN, shortened, stop_phrase

# Right solutions add in different orders, so floating-point results may differ by this share.
_TOLERANCES = {DOUBLE: 1e-9, FLOAT: 1e-5}
_FLOOD = 20_000  # characters
FLOODS = "goes on printing, far more than expected"


class Example(msgspec.Struct, frozen=True, omit_defaults=True):
    """A call and what it should do."""

    arguments: tuple[Value, ...]
    result: Value
    after: tuple[Value, ...] | None = None  # the arguments afterwards, where the method must modify any
    any_order: bool = False  # whether the elements of the result, and of `after`, may come in any order
    printed: str | None = None  # None where printing does not matter


class Difference(NamedTuple):
    verb: str  # such as "returns" or "prints"
    type: str
    got: Value
    wanted: Value


def agrees(signature: Signature, example: Example, outcome: Outcome) -> bool:
    """Whether the call did what the example asks."""
    return outcome.returned and first_difference(signature, example, outcome) is None


def same_value(left: Value, right: Value, java_type: Type | str, any_order: bool = False) -> bool:
    if left == right:
        return True
    plain = unboxed(as_type(java_type))
    if isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
        inner = plain.arguments[-1]
        if shape_of(plain) == "map":
            return all(a[0] == b[0] and same_value(a[1], b[1], inner) for a, b in zip(left, right, strict=True))
        if any_order:
            left, right = sorted(left, key=repr), sorted(right, key=repr)
        return all(same_value(a, b, inner) for a, b in zip(left, right, strict=True))
    tolerance = _TOLERANCES.get(plain)
    if tolerance and isinstance(left, int | float) and isinstance(right, int | float):
        return math.isclose(left, right, rel_tol=tolerance, abs_tol=tolerance)
    return False


def first_difference(signature: Signature, example: Example, outcome: Outcome) -> Difference | None:
    """For a call that returned."""
    if not same_value(outcome.result, example.result, signature.returns, example.any_order):
        return Difference("returns", signature.returns, outcome.result, example.result)
    if example.printed is not None and not _reads_alike(outcome.printed, example.printed):
        return Difference("prints", "String", outcome.printed, example.printed)
    # A method that gives its answer in another way is free to use its arguments as scratch space.
    if example.after is not None or (signature.returns == "void" and example.printed is None):
        afterwards = zip(outcome.after or example.arguments, example.after or example.arguments, strict=True)
        for position, (got, wanted) in enumerate(afterwards):
            java_type = signature.parameters[position]
            if not same_value(got, wanted, java_type, example.any_order):
                return Difference(f"leaves {_argument_name(signature, position)} as", java_type, got, wanted)
    return None


def floods(outcome: Outcome) -> bool:
    """Whether it had printed far more than any example does when its steps ran out: wrong, however it ends."""
    return outcome.exhausted and len(outcome.printed) > _FLOOD


def _reads_alike(printed: str, expected: str) -> bool:
    """Blank lines do not count, nor does spacing outside drawings."""

    def lines(text: str) -> list[tuple[str, ...]]:
        return [tokens_of(line.rstrip()) for line in text.splitlines() if line.strip()]

    return printed == expected or lines(printed) == lines(expected)


def _argument_name(signature: Signature, position: int) -> str:
    parameters = [as_type(parameter) for parameter in signature.parameters]
    if sum(not is_immutable(parameter) for parameter in parameters) > 1:
        return f"argument {position + 1}"
    return "the array" if parameters[position].is_array else "its argument"


def describe(signature: Signature, example: Example, outcome: Outcome, from_reference: bool = False) -> str:
    """What the call did and what it should have done, such as `f(65, true) returns 1; expected 0`."""
    call = call_text(signature, example.arguments, LONGEST_SHOWN)
    if example.printed is not None and floods(outcome):
        return f"{call} {FLOODS}"
    if not outcome.returned:
        return f"{call} {stop_phrase(outcome)}"
    difference = first_difference(signature, example, outcome)
    verb, java_type, got, wanted = difference or ("returns", signature.returns, outcome.result, example.result)
    if java_type == "void":
        return f"{call} does what is expected"
    did = f"{call} {verb} {shortened(java_literal(got, java_type))}"
    if not difference:
        return did
    expected = shortened(java_literal(wanted, java_type))
    order = ", in any order" if example.any_order else ""
    return f"{did}; {f'the reference solution {verb}' if from_reference else 'expected'} {expected}{order}"

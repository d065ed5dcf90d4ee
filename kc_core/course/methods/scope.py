"""Whether an input is part of a problem, judged without its statement: by how it looks and what the solutions do."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from typing import Any

from kc_core.course.constants import Constants
from kc_core.course.inputs import element_type
from kc_core.course.methods.answers import Answers, Call
from kc_core.course.methods.conditions import Condition, leaves
from kc_core.course.texts import CASE_CALLS
from kc_core.java.layout import LOOPS
from kc_core.java.units import Unit
from kc_core.problems.examples import same_value

SHIFT = 20  # makes nearly every negative input positive
_COMPARING = frozenset({"<", "<=", ">", ">=", "==", "!="})
_FINDS_EXTREME = re.compile(r"(?!.*(first|last))^(?=.*(index|pos))(?=.*(est|min|max|least))", re.I)


class Oddity(Enum):
    """Something that statements often rule out. Solutions may agree on it by chance, unless `authors` wrote them."""

    EMPTY = "an empty input", 2
    ZERO = "zero", 4
    NEGATIVE = "a negative number", 12
    CAPITALS = "capital letters", 12
    RAGGED = "rows of unequal length", 12
    SPACING = "stray spaces", 12
    NOT_FOUND = "text without what the solution looks for", 12
    TIE = "a tie", 12
    OUTSIDE = "a kind of input on which solutions differ", 12

    def __init__(self, description: str, authors: int) -> None:
        self.description = description
        self.authors = authors


class Scope:
    def __init__(
        self,
        answers: Answers,
        constants: Constants,
        inferred: Sequence[Condition],
        paths: Mapping[Call, frozenset[Any]],
    ) -> None:
        """`paths` has the branches that the most typical solutions take on each input."""
        self._inferred = inferred
        self._name = answers.signature.name
        self._repeats = _repeats(answers.typical[0].unit)
        self._taken_for_granted = _unchecked_searches(answers.typical[0].unit)
        self._expected: set[Oddity] = set()
        if constants.calls & {"trim", "strip", "isWhitespace", "isBlank"}:
            self._expected.add(Oddity.SPACING)
        if constants.calls & CASE_CALLS or any(text != text.lower() for text in constants.texts):
            self._expected.add(Oddity.CAPITALS)
        # Code that loops on a number often guards against negative ones, and each author in their own way.
        has_sequence = any(map(element_type, answers.signature.parameters))
        if constants.signed and (has_sequence or not self._repeats):
            self._expected.add(Oddity.NEGATIVE)
        if _ignores_origin(answers, list(paths)):
            self._expected |= {Oddity.NEGATIVE, Oddity.ZERO}
        self._expected |= self._with_own_branch(paths)

    def oddities(self, arguments: Sequence[Any]) -> set[Oddity]:
        """Those that the solutions show no sign of expecting."""
        found = {oddity for value in arguments for oddity in _oddities(value)}
        if self._repeats and all(type(value) is int for value in arguments) and 0 in arguments:
            found.add(Oddity.ZERO)
        texts = [value for value in arguments if isinstance(value, str)]
        if any(texts) and any(sought not in "\0".join(texts) for sought in self._taken_for_granted):
            found.add(Oddity.NOT_FOUND)
        if picks_among_equals(self._name, arguments):
            found.add(Oddity.TIE)
        if not all(condition.holds(arguments) for condition in self._inferred):
            found.add(Oddity.OUTSIDE)
        return found - self._expected

    def _with_own_branch(self, paths: Mapping[Call, frozenset[Any]]) -> set[Oddity]:
        """`if (n < 0)` shows that negative numbers are meant, while `if (n <= 0)` may be there for zero alone."""
        shared: dict[Any, set[Oddity]] = {}
        for call, branches in paths.items():
            oddities = self.oddities(call.example.arguments) & {Oddity.EMPTY, Oddity.ZERO, Oddity.NEGATIVE}
            for branch in branches:
                shared[branch] = shared.get(branch, oddities) & oddities
        return {oddity for oddities in shared.values() for oddity in oddities}


def picks_among_equals(name: str, arguments: Sequence[Any]) -> bool:
    """Whether it asks where the least or greatest is, among items of which some are equal."""
    sequences = (value for value in arguments if isinstance(value, list))
    return bool(_FINDS_EXTREME.search(name)) and any(len(set(map(repr, items))) < len(items) for items in sequences)


def _oddities(value: Any) -> Iterator[Oddity]:
    if value in ("", []):
        yield Oddity.EMPTY
    elif isinstance(value, list):
        if len({len(row) for row in value if isinstance(row, list)}) > 1:
            yield Oddity.RAGGED
        if all(type(item) is int and item == 0 for item in value):
            yield Oddity.ZERO
        for item in value:
            yield from _oddities(item)
    elif isinstance(value, str):
        if value != value.lower():
            yield Oddity.CAPITALS
        if len(value) > 1 and value != " ".join(value.split()):
            yield Oddity.SPACING
    elif isinstance(value, int | float) and value < 0:
        yield Oddity.NEGATIVE


def _unchecked_searches(unit: Unit) -> set[str]:
    """The texts that it finds with `indexOf` and never asks whether it did, so that they must be there."""
    comparisons = [
        node for node in unit.root.walk() if node.kind == "binary_expression" and node["operator"].kind in _COMPARING
    ]
    compared = {side.text for node in comparisons for side in node.walk()}
    found = set()
    for call in unit.root.walk():
        if call.kind == "method_invocation" and call["name"].text in ("indexOf", "lastIndexOf") and call.parent:
            kept_in = call.parent.get("name") or call.parent.get("left") or call
            sought = unit.typed.constant(call["arguments"].named[0]) if call["arguments"].named else None
            if isinstance(sought, str | int) and compared.isdisjoint((call.text, kept_in.text)):
                found.add(sought if isinstance(sought, str) else chr(abs(sought) % 0x10000))
    return set() if "contains" in unit.text else found


def _repeats(unit: Unit) -> bool:
    def calls_itself(method: Any) -> bool:
        calls = (node for node in method["body"].walk() if node.kind == "method_invocation")
        return any(call["name"].text == method["name"].text for call in calls)

    return any(node.kind in LOOPS for node in unit.root.walk()) or any(map(calls_itself, unit.methods))


def _ignores_origin(answers: Answers, calls: Sequence[Call]) -> bool:
    """Whether adding to every number only moves the answer along or leaves it be, as with a maximum or its index."""
    moves = stays = True
    seen = set()
    for before in (call.example for call in calls):
        is_several = sum(type(leaf) in (int, float) for leaf in leaves(before.arguments)) > 1
        if is_several and (shifted := answers.propose(_shifted(list(before.arguments)))):
            after = shifted.example
            if before.after is not None and list(after.after or ()) != _shifted(list(before.after)):
                return False
            moves &= same_value(after.result, _shifted(before.result), answers.signature.returns)
            stays &= after.result == before.result
            if not (moves or stays) or after.printed != before.printed:
                return False
            seen.add(repr((before.result, before.after)))
    return len(seen) > 1


def _shifted(value: Any) -> Any:
    if isinstance(value, list):
        return [_shifted(item) for item in value]
    return value + SHIFT if type(value) in (int, float) else value

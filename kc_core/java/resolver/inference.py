"""Infers the type arguments of one call. What cannot be inferred is unknown, which is never an error."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from kc_core.java.hierarchy import Hierarchy
from kc_core.java.types import NULL, OBJECT, UNKNOWN, VOID, Type, boxed, substitute

_EQUAL, _LOWER, _UPPER = "equal", "lower", "upper"


class Inference:
    """In each constraint only `declared` mentions the variables; in `actual` the same names are the caller's own."""

    def __init__(self, hierarchy: Hierarchy, variables: Iterable[Type]) -> None:
        self._hierarchy = hierarchy
        self.variables = tuple(variables)
        self._bounds: dict[tuple[Type, str], list[Type]] = defaultdict(list)
        self._wishes: dict[tuple[Type, str], list[Type]] = defaultdict(list)  # from the result's context
        self._into: dict[tuple[Type, str], list[Type]] = self._bounds

    def mentions(self, declared: Type) -> bool:
        return declared.has_variable and (declared in self.variables or any(map(self.mentions, declared.arguments)))

    def takes(self, declared: Type, actual: Type) -> None:
        """A value of type `actual` goes where `declared` is wanted."""
        self._relate(declared, actual, _LOWER)

    def gives(self, declared: Type, actual: Type) -> None:
        self._relate(declared, actual, _UPPER)

    def should_give(self, declared: Type, wanted: Type) -> None:
        """As `gives`, but it yields to what the arguments demand."""
        self._into = self._wishes
        self._relate(declared, wanted, _UPPER)
        self._into = self._bounds

    def _relate(self, declared: Type, actual: Type, relation: str) -> None:
        if not self.mentions(declared) or actual is NULL or actual is VOID:
            return
        if declared.kind == "variable":
            self._bound(declared, boxed(actual), relation)
        elif declared.is_array:
            if actual.is_array and not actual.element.is_primitive:
                self._relate(declared.element, actual.element, relation)
        elif declared.kind == "class":
            self._relate_classes(declared, boxed(actual), relation)

    def _bound(self, variable: Type, actual: Type, relation: str) -> None:
        known = self._into[variable, relation]
        if actual is not UNKNOWN and actual not in known:
            known.append(actual)
            for bound in variable.bounds if relation != _UPPER else ():
                if not Inference(self._hierarchy, [variable]).mentions(bound):
                    self._relate(bound, actual, _LOWER)

    def _relate_classes(self, declared: Type, actual: Type, relation: str) -> None:
        if above := self._hierarchy.as_super(actual, declared.name):
            actual = above
        elif above := self._hierarchy.as_super(declared, actual.name):
            declared = above
        else:
            return
        for own, other in zip(declared.arguments, actual.arguments, strict=False):
            plain = other.arguments[0] if other.kind == "wildcard" else other
            if own.kind == "wildcard":
                is_covariant = (own.name == "extends") == (relation != _UPPER)
                self._relate(own.arguments[0], plain, _LOWER if is_covariant else _UPPER)
            elif other.kind == "wildcard" and relation == _UPPER:
                self._relate(own, plain, _UPPER if other.name == "extends" else _LOWER)
            else:
                self._relate(own, plain if own.kind == "variable" or other is plain else UNKNOWN, _EQUAL)

    def solve(self, declared: Type) -> Type:
        """With each variable as far as it is known now."""
        if not self.mentions(declared):
            return declared
        return substitute(declared, {variable: self._solution(variable) for variable in self.variables})

    def guide(self, declared: Type) -> Type:
        """As `solve`, for a lambda's result: where nothing else is known, a generic bound still tells something."""
        solved = self.solve(declared)
        if solved is UNKNOWN and declared.bounds and declared.bounds[0].arguments:
            return self.solve(declared.bounds[0])
        return solved

    def _solution(self, variable: Type) -> Type:
        bounds, wishes, is_subtype = self._bounds, self._wishes, self._hierarchy.is_subtype
        lower = bounds[variable, _LOWER]
        equal = bounds[variable, _EQUAL] + [
            wish for wish in wishes[variable, _EQUAL] if all(is_subtype(each, wish) for each in lower)
        ]
        upper = [each for each in bounds[variable, _UPPER] + wishes[variable, _UPPER] if each is not OBJECT]
        if exact := next((each for each in equal if not each.has_unknown), None):
            return exact
        if lower := lower + wishes[variable, _LOWER]:
            common = self._hierarchy.common_supertype(lower)
            for limit in upper:
                if (common is UNKNOWN or not is_subtype(common, limit)) and all(is_subtype(e, limit) for e in lower):
                    return limit
            return common
        tightest = next((each for each in upper if all(is_subtype(each, other) for other in upper)), UNKNOWN)
        return equal[0] if equal else tightest

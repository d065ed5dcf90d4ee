"""Chooses among the methods of one name, and completes the call once its context is known."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from kc_core.java.hierarchy import Hierarchy, Member
from kc_core.java.resolver.inference import Inference
from kc_core.java.resolver.state import Resolver
from kc_core.java.syntax import Node
from kc_core.java.typed import Call
from kc_core.java.types import UNKNOWN, Type, substitute


class Argument:
    """One whose type is known. Lambdas and generic calls, which wait for their parameter's, are subclasses."""

    waits = False

    def __init__(self, node: Node | None, java_type: Type) -> None:
        self.node = node  # None for what a method reference is given
        self.type = java_type

    def suits(self, hierarchy: Hierarchy, parameter: Type, may_box: bool) -> bool:
        """Type arguments are left out here, and checked once a method is chosen."""
        relation = hierarchy.is_assignable if may_box else hierarchy.is_subtype
        return relation(self.type if self.type.kind == "variable" else self.type.erasure, parameter.erasure)

    def prefers(self, hierarchy: Hierarchy, parameter: Type) -> bool:
        return True

    def is_ready(self, parameter: Type, inference: Inference) -> bool:
        return True

    def complete(self, r: Resolver, parameter: Type, inference: Inference) -> None:
        inference.takes(parameter, self.type)

    def settle(self, r: Resolver, parameter: Type) -> None:
        """Told the parameter's final type."""
        if self.node:
            r.convert(self.node, self.type, parameter)


@dataclass(eq=False)
class Choice:
    member: Member
    packs: bool
    arguments: Sequence[Argument]
    variables: tuple[Type, ...] = ()  # to be inferred
    given: dict[Type, Type] = field(default_factory=dict)  # type arguments that are written out


def parameters_for(member: Member, count: int, packs: bool) -> tuple[Type, ...]:
    declared = member.parameter_types
    return declared[:-1] + (declared[-1].element,) * (count - len(declared) + 1) if packs else declared


def applicable(hierarchy: Hierarchy, members: Sequence[Member], arguments: Sequence[Argument]) -> list[Choice]:
    """The most specific of the methods that take these arguments: one, unless the call is wrong or ambiguous."""
    types, count = tuple(argument.type for argument in arguments), len(arguments)
    for member in members:
        if member.parameter_types == types and UNKNOWN not in types:
            return [Choice(member, False, arguments, member.method.type_parameters)]
    for may_box, packs in ((False, False), (True, False), (True, True)):
        found = {}
        for member in members:
            if not packs or (member.method.is_varargs and count >= len(member.parameter_types) - 1):
                parameters = parameters_for(member, count, packs)
                if len(parameters) == count and all(
                    argument.suits(hierarchy, parameter, may_box)
                    for argument, parameter in zip(arguments, parameters, strict=True)
                ):
                    found[member] = parameters_for(member, max(count, len(member.parameter_types)), packs)
        if found:
            is_unsure = any(argument.type is UNKNOWN and not argument.waits for argument in arguments)
            best = [] if is_unsure else [m for m in found if _is_most_specific(hierarchy, found[m], found)]
            best = best or _taking_results(hierarchy, found, arguments)
            return [Choice(member, packs, arguments, member.method.type_parameters) for member in best[:1] or found]
    return []


def _is_most_specific(hierarchy: Hierarchy, own: tuple[Type, ...], rivals: dict[Member, tuple[Type, ...]]) -> bool:
    return all(
        hierarchy.is_subtype(mine.erasure, theirs.erasure)
        for other in rivals.values()
        for mine, theirs in zip(own, other, strict=False)
    )


def _taking_results(
    hierarchy: Hierarchy, rivals: dict[Member, tuple[Type, ...]], arguments: Sequence[Argument]
) -> list[Member]:
    """Of two methods that differ in whether a lambda's result is used, as `submit` does, the one that suits it."""
    found = [
        member
        for member, parameters in rivals.items()
        if all(each.prefers(hierarchy, parameter) for each, parameter in zip(arguments, parameters, strict=False))
    ]
    return found if len(found) == 1 else []


def complete(r: Resolver, node: Node, choice: Choice, wanted: Type | None) -> Type:
    """Infers the type arguments, resolves the arguments that waited, and records the call."""
    member, arguments = choice.member, choice.arguments
    method = member.method
    if choice.given:
        declared = tuple(substitute(parameter, choice.given) for parameter in member.parameter_types)
        member = Member(method, declared, substitute(member.returns, choice.given))
    pairs = list(zip(arguments, parameters_for(member, len(arguments), choice.packs), strict=True))
    declared, returns, throws = member.parameter_types, member.returns, method.throws
    waiting = [pair for pair in pairs if pair[0].waits]
    if choice.variables or waiting:
        inference = Inference(r.hierarchy, choice.variables)
        if inference.mentions(returns) and (waiting or any(each.node in r.guessed for each in arguments)):
            r.guessed.add(node)
        _infer(r, inference, pairs, returns, wanted)
        _check_bounds(r, node, inference)
        pairs = [(argument, inference.solve(parameter)) for argument, parameter in pairs]
        declared, throws = tuple(map(inference.solve, declared)), tuple(map(inference.solve, throws))
        returns = inference.solve(returns)
    for argument, parameter in pairs:
        argument.settle(r, parameter)
    r.typed.calls[node] = Call(method, declared, choice.packs)
    r.thrown += [(thrown, node) for thrown in throws]
    return returns


def _infer(
    r: Resolver, inference: Inference, pairs: list[tuple[Argument, Type]], returns: Type, wanted: Type | None
) -> None:
    if wanted:
        inference.should_give(returns, wanted)
    waiting = sorted(pairs, key=lambda pair: pair[0].waits)
    while waiting:
        pair = next((pair for pair in waiting if pair[0].is_ready(pair[1], inference)), waiting[0])
        waiting.remove(pair)
        pair[0].complete(r, pair[1], inference)


def _check_bounds(r: Resolver, node: Node, inference: Inference) -> None:
    for variable in inference.variables:
        solved = inference.solve(variable)
        for bound in variable.bounds:
            if bound.kind == "class" and not r.hierarchy.is_subtype(solved, bound.erasure):
                symbol = r.hierarchy.symbol(solved)
                if symbol and not symbol.is_library and not symbol.is_interface:
                    r.error(node, "not-within-bound", solved, bound.erasure)
                else:
                    r.unsure(node)


def abandon(r: Resolver, arguments: Sequence[Argument]) -> None:
    """Resolves the arguments of a call whose method is not known."""
    for argument in arguments:
        if argument.waits:
            argument.complete(r, UNKNOWN, Inference(r.hierarchy, ()))

"""Choosing among methods of one name, as Java does: without boxing, then with it, then with variable arity."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from kc_core.behaviour import types
from kc_core.java.rejections import WouldNotCompile


class Overload(Protocol):
    @property
    def parameters(self) -> tuple[str, ...]: ...

    @property
    def is_variadic(self) -> bool: ...


Chosen = TypeVar("Chosen", bound=Overload)


def choose(name: str, overloads: Sequence[Chosen], arguments: tuple[str, ...]) -> tuple[Chosen, tuple[str, ...], bool]:
    """The overload, the type that each argument becomes, and whether the last ones are gathered in an array."""
    for boxing, gathering in ((False, False), (True, False), (True, True)):
        fitting = []
        for overload in overloads:
            wanted = overload.parameters
            if gathering and overload.is_variadic:
                wanted = wanted[:-1] + (wanted[-1][:-2],) * (len(arguments) - len(wanted) + 1)
            if len(wanted) == len(arguments) and _all_fit(arguments, wanted, boxing):
                fitting.append((overload, wanted, gathering))
        best = [one for one in fitting if all(_all_fit(one[1], other[1], False) for other in fitting)]
        if len(best) == 1:
            return best[0]
        if fitting:
            raise WouldNotCompile(f"the call of {name} is ambiguous")
    raise WouldNotCompile(f"{name} cannot be called with ({', '.join(arguments)})")


def takes_any_object(parameter: str) -> bool:
    """Whether this is one of the library's stand-ins for Object."""
    return parameter in ("Text", "Tagged") or parameter.startswith("Like<")


def _all_fit(arguments: tuple[str, ...], parameters: tuple[str, ...], boxing: bool) -> bool:
    return all(_fits(argument, parameter, boxing) for argument, parameter in zip(arguments, parameters, strict=True))


def _fits(argument: str, parameter: str, boxing: bool) -> bool:
    if takes_any_object(parameter):
        return argument != "void" and (boxing or argument not in types.PRIMITIVE)
    if parameter == "CharSequence":
        return argument in ("String", "StringBuilder", "CharSequence", "null")
    return types.is_assignable(argument, parameter) if boxing else types.is_subtype(argument, parameter)

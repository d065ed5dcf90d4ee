"""The steps of a sequence, and what each does when a program performs it.

Besides the values of `interpreter.shapes`, an argument or result may be `{"object": 2}`, which is what step 2 gave,
`{"constant": "RED"}` of an enum, or as an argument `{"new": "Ann"}`, a String that `==` tells from an equal one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from kc_core.interpreter import callbacks
from kc_core.interpreter.library_classes import class_key, type_key
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.marshalling import export, importer
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.program import Program
from kc_core.interpreter.shapes import Value, fits_in_example, shape_of
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.interpreter.values import Array, EnumConstant, Instance, NewString, array_class
from kc_core.interpreter.world import Event
from kc_core.java.declared import MethodSymbol
from kc_core.java.literals import from_code_units, to_code_units
from kc_core.java.types import BOOLEAN, DOUBLE, FLOATING, INT, STRING, VOID, Type, class_type, unboxed

OBJECT, CONSTANT, NEW = "object", "constant", "new"
UNSEEN = -1  # for an object inside a result, where no step gave it
_PLAIN_TYPES = {str: STRING, int: INT, float: DOUBLE, bool: BOOLEAN}
_LIST = class_type("java.util.ArrayList", (STRING,))


class Step(msgspec.Struct, frozen=True, omit_defaults=True):
    """A call, and those of its effects that count."""

    member: int  # its place among the problem's members
    arguments: tuple[Value, ...] = ()
    receiver: int | None = None  # the step that gave the object
    times: int = 1
    returns: tuple[Value, ...] = ()  # one value, or none where the result does not count
    prints: str | None = None
    after: tuple[Value, ...] | None = None  # the arguments afterwards, where the call must modify any
    throws: str = ""
    any_order: bool = False  # whether the items of the result may come in any order

    def uses(self) -> list[int]:
        """The earlier steps whose objects it needs."""
        return objects_in(self.arguments) + ([] if self.receiver is None else [self.receiver])


@dataclass(slots=True)
class Effect:
    value: Value = None
    events: Sequence[Event] = ()  # what it printed
    after: tuple[Value, ...] | None = None
    has_changed_arguments: bool = False
    thrown: Thrown | None = None
    is_void: bool = False
    was_made: bool = True  # not if the program lacks the member, or gave null for an object that the step needs


def objects_in(value: Value) -> list[int]:
    if isinstance(value, dict):
        return [value[OBJECT]] if OBJECT in value else []
    return [step for item in value for step in objects_in(item)] if isinstance(value, list | tuple) else []


def without(steps: Sequence[Step], dropped: set[int]) -> list[Step]:
    """The steps but for these and those that need them."""
    places: dict[int, int] = {}
    kept: list[Step] = []
    for at, step in enumerate(steps):
        if at in dropped or any(used not in places for used in step.uses()):
            continue
        places[at] = len(kept)
        kept.append(
            msgspec.structs.replace(
                step,
                arguments=tuple(_moved(list(step.arguments), places)),
                receiver=None if step.receiver is None else places[step.receiver],
                returns=tuple(_moved(list(step.returns), places)),
                after=None if step.after is None else tuple(_moved(list(step.after), places)),
            )
        )
    return kept


def _moved(value: Value, places: dict[int, int]) -> Value:
    if isinstance(value, list):
        return [_moved(item, places) for item in value]
    return {OBJECT: places.get(value[OBJECT], UNSEEN)} if objects_in(value) else value


def perform(
    program: Program,
    methods: Sequence[MethodSymbol | None],
    steps: Sequence[Step],
    goes_on: Callable[[int, Effect], bool],
    budget: int,
) -> Outcome:
    """`methods` are the program's own for each member. `goes_on` is given each step's place and effect in turn."""

    def action(machine: Machine) -> None:
        run = _Run(program, machine)
        for at, step in enumerate(steps):
            if not goes_on(at, run.take(step, methods[step.member])):
                return

    return program.drive(action, steps=budget, transcript=True)


class _Run:
    def __init__(self, program: Program, machine: Machine) -> None:
        self._program = program
        self._machine = machine
        self._results: list[Any] = []  # of each step so far, as running values

    def take(self, step: Step, method: MethodSymbol | None) -> Effect:
        machine, results = self._machine, self._results
        results.append(None)
        receiver = None if step.receiver is None else results[step.receiver]
        if method is None or (receiver is None and step.receiver is not None):
            return Effect(was_made=False)
        given = list(map(self._made, step.arguments, method.parameter_types))
        if given and any(results[used] is None for used in objects_in(step.arguments)):
            return Effect(was_made=False)
        front = () if method.is_static or method.is_constructor else (receiver,)
        invoke, transcript, depth = self._program.invoker(method), machine.transcript, machine.depth
        assert transcript is not None
        start = len(transcript)
        try:
            for _ in range(step.times):
                result = invoke(*front, *given)
        except Thrown as thrown:
            machine.depth = depth
            return Effect(events=transcript[start:], thrown=thrown)
        effect = Effect(events=transcript[start:], is_void=method.returns is VOID and not method.is_constructor)
        if not effect.is_void:
            results[-1] = result if isinstance(result, Instance) else None
            effect.value = self._seen(result, method.returns)
        if list in map(type, step.arguments):
            pairs = zip(step.arguments, given, method.parameter_types, strict=True)
            effect.after = tuple(self._seen(now, kind) if type(old) is list else old for old, now, kind in pairs)
            effect.has_changed_arguments = effect.after != step.arguments
        return effect

    def _made(self, value: Value, declared: Type) -> Any:
        machine = self._machine
        if isinstance(value, dict):
            if OBJECT in value:
                return self._results[value[OBJECT]]
            return NewString(to_code_units(value[NEW])) if NEW in value else self._constant(value[CONSTANT], declared)
        if declared is INT:
            return value
        if fits_in_example(declared):
            return importer(declared)(machine, float(value) if unboxed(declared) in FLOATING else value)
        if not isinstance(value, list):
            return importer(_PLAIN_TYPES[type(value)])(machine, value)
        items = [self._made(item, declared.arguments[0]) for item in value]
        if declared.is_array:
            return array_class(type_key(declared.element))(items)
        made = importer(_LIST)(machine, [])
        for item in items:
            callbacks.call(machine, made, "add(Object)", item)
        return made

    def _constant(self, name: str, enum: Type) -> Any:
        classes = self._machine.classes
        for constant in classes.constants(classes.named(class_key(enum.name))):
            if constant.name == name:
                return constant
        raise Abstained(f"{enum} has no constant {name}")

    def _step_of(self, value: Instance) -> int:
        """The first that gave this object. A copy, which a careful getter makes, counts as its original."""
        earlier = self._results[:-1]
        if value in earlier:
            return earlier.index(value)
        originals = (
            at for at, each in enumerate(earlier) if each and each.cls is value.cls and each.fields == value.fields
        )
        return next(originals, len(earlier) if self._results[-1] is value else UNSEEN)

    def _seen(self, value: Any, declared: Type) -> Value:
        machine = self._machine
        if value is None or (declared is INT or declared is BOOLEAN):
            return value
        if isinstance(value, EnumConstant):
            return {CONSTANT: value.name}
        if isinstance(value, Instance):
            return {OBJECT: self._step_of(value)}
        if fits_in_example(declared):
            return export(machine, value, declared)
        if isinstance(value, str):
            return from_code_units(value)
        if isinstance(value, int | float):
            return value if type(value) in _PLAIN_TYPES else +value  # which unboxes it
        if isinstance(value, Array) or callbacks.is_instance(machine, value, "Collection"):
            inner = declared.arguments[0] if declared.arguments else declared
            items = [
                self._seen(item, inner)
                for item in (value if isinstance(value, Array) else callbacks.iterate(machine, value))
            ]
            return sorted(items, key=repr) if shape_of(declared) == "set" else items
        raise Abstained(f"a result of type {declared} cannot be compared")

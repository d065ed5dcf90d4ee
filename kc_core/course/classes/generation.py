"""Made-up sequences: build an object, change it a few times, and look at it after each change."""

from collections.abc import Sequence
from random import Random

from kc_core.course.classes.arguments import ArgumentMaker
from kc_core.course.classes.members import Design, Parameter
from kc_core.course.constants import Constants
from kc_core.course.inputs import can_generate, element_type
from kc_core.interpreter.shapes import Value
from kc_core.problems.sequences.members import Member
from kc_core.problems.sequences.steps import CONSTANT, OBJECT, Step

_CHANGES = (0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 7)
_MOST_LOOKS = 4  # after each change
_DEEPEST = 3  # objects made for the arguments of objects made for...


class _TooDeep(Exception):
    """An argument needs an object that needs one of its own kind, and so on."""


class SequenceMaker:
    def __init__(self, design: Design, constants: Constants, random: Random) -> None:
        self._design = design
        self._random = random
        self._arguments = ArgumentMaker(constants, design.keywords, random)
        self._members = design.members
        self._steps: list[Step] = []
        self._objects: dict[int, str] = {}  # the class of each, by the step that gave it

    def make(self, members: Sequence[Member], focus: int) -> list[Step]:
        """A sequence that calls one member, among others. `members` are the design's, as far as they are understood."""
        self._members, self._steps, self._objects = members, [], {}
        self._arguments.begin()
        try:
            self._exercise(focus)
        except _TooDeep:
            return []
        return self._steps

    def _exercise(self, focus: int) -> None:
        random, member = self._random, self._members[focus]
        if member.is_static:
            receiver = None
        else:
            if random.random() < 0.15:  # another object, which shows what the two share
                self._new(member.owner, 0)
            receiver = self._call(focus, None, 0) if member.is_constructor else self._new(member.owner, 0)
            self._look(receiver)
        commands = [at for at in self._methods(receiver) if not self._members[at].is_query]
        favourite = random.choice(commands) if commands else focus
        for _ in range(random.choice(_CHANGES) if commands else 0):
            self._use(favourite if random.random() < 0.4 else random.choice(commands), receiver)
        for _ in range(0 if member.is_constructor else random.choice((1, 1, 2))):
            self._use(focus, receiver)

    def _use(self, member: int, receiver: int | None) -> None:
        at = self._call(member, receiver, 0)
        if not self._members[member].is_query:
            for each in dict.fromkeys([receiver, *self._steps[at].uses()]):
                self._look(each, _MOST_LOOKS if each == receiver else 1)
        if at in self._objects:
            self._look(at, 2)
            if receiver is not None and self._members[member].is_query:
                self._look(receiver, 2)  # which a method that gives a new object must leave as it was

    def _look(self, receiver: int | None, most: int = _MOST_LOOKS) -> None:
        queries = [at for at in self._methods(receiver) if self._members[at].is_query]
        plain = [at for at in queries if not self._members[at].parameters]
        for member in sorted(self._random.sample(plain, min(most, len(plain)))):
            self._call(member, receiver, 0)

    def _methods(self, receiver: int | None) -> list[int]:
        """The object's, or the static ones."""
        if receiver is None:
            return [at for at, member in enumerate(self._members) if member.is_static]
        own = (at for at, member in enumerate(self._members) if member.owner == self._objects[receiver])
        return [at for at in own if not (self._members[at].is_constructor or self._members[at].is_static)]

    def _call(self, at: int, receiver: int | None, depth: int, arguments: Sequence[Value] | None = None) -> int:
        member = self._members[at]
        if arguments is None:
            arguments = self._all_arguments(at, receiver, depth)
        may_repeat = member.returns == "void" and not (member.parameters or member.is_query)
        times = self._arguments.repeats() if may_repeat and self._random.random() < 0.2 else 1
        self._steps.append(Step(at, tuple(arguments), receiver, times))
        if member.returns in self._design.kinds and member.returns not in self._design.enums:
            self._objects[len(self._steps) - 1] = member.returns
        return len(self._steps) - 1

    def _all_arguments(self, at: int, receiver: int | None, depth: int) -> list[Value]:
        member = self._members[at]
        is_plain = all(can_generate(each) and each not in self._design.kinds for each in member.parameters)
        if is_plain and any(map(element_type, member.parameters)):
            return self._arguments.together(list(member.parameters))
        kinds = list(member.parameters)
        if member.name == "equals" and kinds == ["Object"] and self._random.random() < 0.9:
            kinds = [member.owner]
        pairs = zip(kinds, self._design.parameters[at], strict=True)
        return [self._argument(kind, parameter, receiver, depth) for kind, parameter in pairs]

    def _argument(self, java_type: str, parameter: Parameter, receiver: int | None, depth: int) -> Value:
        random, design = self._random, self._design
        if java_type in design.enums:
            return {CONSTANT: random.choice(design.enums[java_type])}
        if java_type in design.kinds:
            return {OBJECT: self._object(java_type, receiver, depth + 1)}
        element = element_type(java_type)
        if element and (element in design.kinds or not can_generate(element)):
            return [self._argument(element, parameter, None, depth) for _ in range(random.randint(1, 4))]
        return self._arguments.make(java_type, parameter)

    def _object(self, kind: str, receiver: int | None, depth: int) -> int:
        """Mostly a new one: what happens when one object is added twice is seldom part of a problem."""
        random = self._random
        made = (at for at in self._objects if self._members[self._steps[at].member].is_constructor)
        alike = [at for at in made if kind in self._design.kinds[self._objects[at]]]
        if alike and random.random() < (0.75 if receiver in alike else 0.25):
            return self._twin(receiver if receiver in alike else random.choice(alike), depth)
        at = self._new(kind, depth)
        commands = [each for each in self._methods(at) if not self._members[each].is_query]
        for _ in range(random.choice((0, 1, 1, 2)) if commands and depth < 2 else 0):
            self._call(random.choice(commands), at, depth)
        return at

    def _new(self, kind: str, depth: int) -> int:
        fitting = (at for at, each in enumerate(self._members) if each.is_constructor)
        constructors = [at for at in fitting if kind in self._design.kinds[self._members[at].owner]]
        if depth > _DEEPEST or not constructors:
            raise _TooDeep
        exact = [at for at in constructors if self._members[at].owner == kind and depth == 0]
        return self._call(self._random.choice(exact or constructors), None, depth)

    def _twin(self, original: int, depth: int) -> int:
        """An object made from the same arguments, but for one at most."""
        step = self._steps[original]
        member, parameters = self._members[step.member], self._design.parameters[step.member]
        changed = self._random.randrange(-len(step.arguments) // 2 - 1, len(step.arguments))
        arguments = []
        for position, value in enumerate(step.arguments):
            if isinstance(value, dict) and OBJECT in value and value[OBJECT] in self._objects and depth <= _DEEPEST:
                is_made = self._members[self._steps[value[OBJECT]].member].is_constructor
                arguments.append({OBJECT: self._twin(value[OBJECT], depth + 1)} if is_made else value)
            elif position == changed:
                arguments.append(self._argument(member.parameters[position], parameters[position], None, depth))
            else:
                arguments.append(self._arguments.again(value))
        return self._call(step.member, None, depth, arguments)

"""A sequence as a student would write it: `a = new Account(10); a.withdraw(10)`."""

from __future__ import annotations

from collections.abc import Sequence

from kc_core.interpreter.shapes import Value
from kc_core.java.literals import floating_text, quoted
from kc_core.problems.notation import java_literal
from kc_core.problems.phrases import shortened
from kc_core.problems.sequences.members import Member
from kc_core.problems.sequences.steps import CONSTANT, NEW, OBJECT, Step, objects_in, without

_LONG_RUN = 16  # of one letter, from which it is written with `repeat`


class Script:
    def __init__(self, members: Sequence[Member], steps: Sequence[Step], mentioned: Sequence[int] = ()) -> None:
        """An object has a name if a step needs it, or if its step is `mentioned`."""
        self._members = members
        self._steps = steps
        self._names: dict[int, str] = {}
        for at in sorted({*mentioned, *(used for step in steps for used in step.uses())}):
            if 0 <= at < len(steps) - 1:
                kind = members[steps[at].member].returns
                letter = kind[0].lower()
                taken = sum(name[0] == letter for name in self._names.values())
                self._names[at] = f"{letter}{taken + 1}" if taken else letter

    def __str__(self) -> str:
        return "; ".join(map(self.statement, range(len(self._steps))))

    def statement(self, at: int) -> str:
        step = self._steps[at]
        member = self._members[step.member]
        arguments = ", ".join(map(self.literal, step.arguments, member.parameters))
        if member.is_constructor:
            call = f"new {member.owner}({arguments})"
        elif step.receiver is not None:
            call = f"{self._names[step.receiver]}.{member.name}({arguments})"
        else:
            is_one_class = all(other.owner == member.owner for other in self._members)
            call = f"{member.name}({arguments})" if is_one_class else f"{member.owner}.{member.name}({arguments})"
        if step.times > 1:
            return f"{call} {step.times} times"
        return f"{self._names[at]} = {call}" if at in self._names else call

    def literal(self, value: Value, java_type: str) -> str:
        if isinstance(value, dict):
            if OBJECT in value:
                return self._names.get(value[OBJECT], "a new object")
            return f"new String({self.literal(value[NEW], 'String')})" if NEW in value else str(value[CONSTANT])
        if isinstance(value, list):
            inner = java_type.partition("<")[2][:-1] or java_type.removesuffix("[]")
            return shortened("{" + ", ".join(self.literal(item, inner) for item in value) + "}")
        if isinstance(value, float):
            return floating_text(value, "double")
        if not isinstance(value, str):
            return "null" if value is None else str(value).lower()
        if len(value) >= _LONG_RUN and len(set(value)) == 1:
            return quoted(value[0], '"') + f".repeat({len(value)})"
        is_text = java_type not in ("char", "Character", "double", "Double", "float", "Float")
        return shortened(quoted(value, '"') if is_text else java_literal(value, java_type))

    def expectation(self) -> str:
        """What the last step should do, such as `returns true`."""
        step = self._steps[-1]
        member = self._members[step.member]
        effects = [f"throws {step.throws}"] if step.throws else []
        effects += [f"returns {self.literal(value, member.returns)}" for value in step.returns]
        if step.prints is not None:
            effects.append(f"prints {self.literal(step.prints.rstrip(), 'String') if step.prints else 'nothing'}")
        if step.after is not None:
            effects.append(f"leaves {', '.join(map(self.literal, step.after, member.parameters))}")
        return " and ".join(effects) + (", in any order" if step.any_order else "")


def leading_to(members: Sequence[Member], steps: Sequence[Step], last: int) -> list[Step]:
    """The steps up to `last`, without the earlier ones that only look, or that make an object which is not used."""
    needed, dropped = {last, *objects_in(steps[last].returns)}, set()
    for at in range(last, -1, -1):
        if at in needed or not members[steps[at].member].is_query:
            needed.update(steps[at].uses())
        else:
            dropped.add(at)
    return without(steps[: last + 1], dropped)


def script_of(members: Sequence[Member], steps: Sequence[Step], last: int) -> Script:
    needed = leading_to(members, steps, last)
    return Script(members, needed, objects_in(needed[-1].returns))

"""Reading what a test does with the student's code, in order to retell it in the test's own words."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from kc_core.java.declared import VariableSymbol
from kc_core.java.project import Project
from kc_core.java.resolver.files import TypedProject
from kc_core.java.syntax import Node, unwrap
from kc_core.problems.junit.needs import own_calls, written

_CAPTURES = frozenset({"java.io.ByteArrayOutputStream", "java.io.StringWriter"})
_LONGEST_VALUE = 80  # of a variable, for it to be written in the variable's place
_LONGEST_LEAD_UP = 140


@dataclass
class Script:
    student: Project
    typed: TypedProject
    body: Node  # of the test
    arguments: dict[str, str] = field(default_factory=dict)  # the test's parameters, and how each is shown

    def retold(self, node: Node) -> str:
        """The code, after the earlier calls that bear on it: `a.deposit(5); a.balance()`."""
        steps = [self._code(step) for step in self._lead_up(node)]
        while len("; ".join(steps)) > _LONGEST_LEAD_UP:
            steps = ["…", *steps[2 if steps[0] == "…" else 1 :]]
        return "; ".join([*steps, self._code(node)])

    def suspects(self, node: Node | None) -> tuple[Node, ...]:
        """The student's methods and constructors that the code calls, and then those called on the way to it."""
        places = [node, *reversed(self._statements_before(node))] if node else []
        return tuple(dict.fromkeys(call for place in places for call in own_calls(self.student, self.typed, place)))

    def origin(self, node: Node) -> Node:
        """The call whose result a variable holds."""
        initialiser = self._value_of(self.typed.variable(node := unwrap(node)))
        origin = self.origin(initialiser) if initialiser else node
        return origin if origin.kind == "method_invocation" else node

    def other_side(self, subject: Node) -> Node | None:
        """The argument before it, where a test wrote `assertEquals(actual, expected)`."""
        siblings = subject.parent.named if subject.parent and subject.parent.kind == "argument_list" else [subject]
        other = siblings[siblings.index(subject) - 1]
        return other if self._is_result(other) and not self._is_result(subject) and subject is not siblings[0] else None

    def is_printed(self, subject: Node) -> bool:
        return any(self.typed.type_of(node).name in _CAPTURES for node in subject.walk())

    def last_act(self, code: Node, before: Node | None = None) -> Node:
        """The last outermost call of the student's code in a lambda or a block."""
        inside = code["body"] if code.kind == "lambda_expression" else code
        end = before.start if before and code.span.contains(before.span) else code.end
        last = None
        for node in inside.walk():
            if self._is_own_call(node) and node.end <= end and (last is None or node.start >= last.end):
                last = node
        return last or inside

    def _is_own_call(self, node: Node) -> bool:
        owner = self.typed.calls[node].method.owner if node in self.typed.calls else None
        return owner is not None and self.student.typed.classes.get(owner.name) is owner

    def _is_result(self, node: Node) -> bool:
        origin = self.origin(node)
        calls = (part for part in origin.walk() if part.kind == "method_invocation")
        return self.is_printed(origin) or any(map(self._is_own_call, calls))

    def _statements_before(self, node: Node) -> list[Node]:
        is_inside = node.source is self.body.source and self.body.span.contains(node.span)
        return [statement for statement in self.body.named if is_inside and statement.end <= node.start]

    def _lead_up(self, node: Node) -> list[Node]:
        """The earlier statements that make an object of the student's, or call it, and are not retold in place."""
        steps = []
        for statement in self._statements_before(node):
            step = statement.get("declarator") or next(iter(statement.named), statement)
            call = step.get("value") or step.get("right") or step
            variable = self.typed.variable(step["name"]) if step.kind == "variable_declarator" else None
            if self._is_own_call(call) and not self._stands_in(variable):
                steps.append(step)
        return steps

    def _code(self, node: Node) -> str:
        def replacement(token: Node) -> str | None:
            variable = self.typed.variable(token)
            if variable and variable.declaration and variable.declaration is not token:
                if value := self._stands_in(variable):
                    return self._code(value)
                if self.body.parent and variable.declaration in self.body.parent["parameters"].walk():
                    return None if variable.is_reassigned else self.arguments.get(token.text)
            return None

        return written(node, replacement)

    def _stands_in(self, variable: VariableSymbol | None) -> Node | None:
        """A variable's value, where writing that in its place means the same."""
        value = self._value_of(variable)
        if variable is None or value is None or len(written(value)) > _LONGEST_VALUE:
            return None
        is_operation = value.kind in ("binary_expression", "ternary_expression", "cast_expression", "lambda_expression")
        is_single = self.typed.constant(value) is not None or self._uses[variable] == 1
        return value if is_single and not is_operation else None

    def _value_of(self, variable: VariableSymbol | None) -> Node | None:
        return variable.initialiser if variable and variable.kind == "local" and not variable.is_reassigned else None

    @cached_property
    def _uses(self) -> Counter[VariableSymbol]:
        found = ((token, self.typed.variable(token)) for token in self.body.tokens())
        return Counter(variable for token, variable in found if variable and variable.declaration is not token)

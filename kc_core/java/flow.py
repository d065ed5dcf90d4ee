"""Java's rules of flow: every statement can be reached, every variable is assigned before use, a method returns.

A state has two bits for each variable: that it is surely assigned, and that it is surely not. Where nothing can
arrive, all bits are set.
"""

from __future__ import annotations

from collections.abc import Iterable

from kc_core.java.declared import ClassSymbol, VariableSymbol
from kc_core.java.errors import CompileError, compile_error
from kc_core.java.layout import LOOPS
from kc_core.java.rejections import WouldNotCompile
from kc_core.java.syntax import CLASS_KINDS, METHOD_KINDS, Node, unwrap
from kc_core.java.typed import TypedTree
from kc_core.java.types import UNKNOWN, VOID

_ALL = -1
_HOLD_STATEMENTS = frozenset({"block", "constructor_body", "switch_block_statement_group", "labeled_statement"})
_State = int | None  # None where the code before cannot complete normally


def check_flow(typed: TypedTree) -> list[CompileError]:
    flow = _Flow(typed)
    for symbol in typed.classes.values():
        if not any(around.is_local for around in _outwards(symbol)):
            flow.class_body(symbol, _ALL)
    for node, variable in typed.captures.items():
        is_blank = variable in flow.bits and variable.initialiser is None
        if variable in flow.changing if is_blank else variable.is_reassigned:
            flow.error(node, "captured-variable-changes", variable.name)
    return flow.errors


def _outwards(symbol: ClassSymbol) -> list[ClassSymbol]:
    return [symbol, *_outwards(symbol.outer)] if symbol.outer else [symbol]


def can_complete(statement: Node, typed: TypedTree) -> bool:
    """Whether the code after a statement can be reached through its end."""
    return _Flow(typed).statement(statement, _ALL) is not None


def is_default(label: Node) -> bool:
    return label.children[-1].text == "default"


def is_switch_value(node: Node) -> bool:
    """Whether this is a switch expression; the grammar gives switch statements the same kind."""
    parent = node.parent
    if node.kind != "switch_expression" or parent is None:
        return False
    if parent.kind == "expression_statement":
        rule = parent.parent
        return bool(rule and rule.kind == "switch_rule" and is_switch_value(list(rule.ancestors())[1]))
    return not (parent.kind in _HOLD_STATEMENTS or parent.kind == "if_statement" or node.field == "body")


def jump_target(jump: Node, enclosing: Iterable[Node]) -> Node:
    """The statement that a `break` leaves, or the loop that a `continue` goes on with."""
    is_break = jump.kind == "break_statement"
    label = jump.children[1].text if jump.children[1].is_named else None
    for outer in enclosing:
        if is_switch_value(outer) or outer.kind in ("lambda_expression", "class_body"):
            break
        if label is None and (outer.kind in LOOPS or (is_break and outer.kind == "switch_expression")):
            return outer
        if outer.kind == "labeled_statement" and outer.children[0].text == label:
            while not is_break and outer.kind == "labeled_statement":
                outer = outer.children[2]
            if is_break or outer.kind in LOOPS:
                return outer
            break
    raise WouldNotCompile(f"there is nothing here to {jump.children[0].kind}", jump)


def _join(*states: _State) -> _State:
    joined = None
    for state in states:
        if state is not None:
            joined = state if joined is None else joined & state
    return joined


def _or_all(state: _State) -> int:
    return _ALL if state is None else state


class _Flow:
    def __init__(self, typed: TypedTree) -> None:
        self._typed = typed
        self._jumps: list[tuple[str, Node, int]] = []  # the kind, target and state of those that have not arrived
        self._returns: list[int] = []
        self.bits: dict[VariableSymbol, int] = {}  # the bit for "assigned"; the next higher one is for "not assigned"
        self.changing: set[VariableSymbol] = set()  # assigned where they may have a value already
        self.errors: list[CompileError] = []

    def error(self, node: Node, kind: str, *words: object) -> None:
        self.errors.append(compile_error(node, kind, *words))

    def class_body(self, symbol: ClassSymbol, state: int) -> None:
        """Final fields are followed through the initialisers and then through each constructor."""
        blank = [
            field
            for field in symbol.fields.values()
            if "final" in field.modifiers and not field.initialiser and field not in symbol.components
        ]
        if symbol.is_local:  # it may read the final fields of the class around it at any time
            state |= sum(bit for variable, bit in self.bits.items() if variable.owner)
        start = state
        for field in blank if not symbol.is_partial else ():
            start = self._declare(field, start)
        static = [field for field in blank if field.is_static]
        start = self._initialisers(symbol, start, True)
        self._require_fields(static, start, None)
        for field in static:
            start |= self.bits.get(field, 0)
        start = self._initialisers(symbol, start, False)
        assigned = state | sum(self.bits.get(field, 0) for field in blank)
        if all(constructor.node is None for constructor in symbol.constructors):
            self._require_fields([field for field in blank if not field.is_static], start, None)
        for member in symbol.members:
            method, body = self._typed.methods.get(member), member.get("body") if member.kind in METHOD_KINDS else None
            if method and body and method.is_constructor:
                delegates = any(
                    each.kind == "this" and each.field == "constructor" for s in body.named for each in s.children
                )
                self._returns = []
                end = _join(self.statement(body, assigned if delegates else start), *self._returns)
                self._require_fields(blank, _or_all(end), body.children[-1])
            elif method and body:
                self._body(body, assigned, method.returns is not VOID)
            elif member in self._typed.named_classes and any(around.is_local for around in _outwards(symbol)):
                self.class_body(self._typed.named_classes[member], assigned)

    def _initialisers(self, symbol: ClassSymbol, state: int, static: bool) -> int:
        for member in symbol.members:
            if member.kind == ("static_initializer" if static else "block"):
                state = _or_all(self.statement(member.children[1] if static else member, state))
            elif member.kind == "enum_constant" and static:
                state = self._expression(member, state)
            for declarator in member.all("declarator"):
                field = self._typed.variables.get(declarator.children[0])
                if field and field.initialiser and field.is_static == static:
                    state = self._expression(field.initialiser, state)
        return state

    def _require_fields(self, fields: list[VariableSymbol], state: int, place: Node | None) -> None:
        for field in fields:
            if field.declaration and self.bits.get(field, 0) & ~state:
                self.error(place or field.declaration, "final-unassigned", field.name)

    def _body(self, body: Node, state: int, must_return: bool) -> None:
        outer = self._jumps, self._returns
        self._jumps, self._returns = [], []
        if self.statement(body, state) is not None and must_return:
            self.error(body.children[-1], "missing-return")
        self._jumps, self._returns = outer

    def _declare(self, variable: VariableSymbol, state: int) -> int:
        bit = self.bits.setdefault(variable, 1 << 2 * len(self.bits))
        return state & ~bit | bit << 1

    def _declare_all(self, declaration: Node, state: int, with_values: bool = True) -> int:
        for declarator in declaration.all("declarator"):
            if variable := self._typed.variables.get(declarator.children[0]):
                state = self._declare(variable, state)
                if variable.initialiser and with_values:
                    state = self._expression(variable.initialiser, state) | self.bits[variable]
        return state

    def statement(self, node: Node, state: _State) -> _State:
        if state is None:
            self.error(node, "unreachable")
            state = _ALL
        match node.kind:
            case "expression_statement" if node.children[0].kind != "switch_expression":
                return self._expression(node.children[0], state)
            case "block" | "constructor_body":
                for child in node.children[1:-1]:
                    state = self.statement(child, state)
                return state
            case "local_variable_declaration":
                return self._declare_all(node, state)
            case "if_statement":
                _, condition, then, *rest = node.children
                yes, no = self._condition(condition, state)
                return _join(self.statement(then, yes), self.statement(rest[1], no) if rest else no)
            case "return_statement":
                self._returns.append(self._expression(node, state))
            case "throw_statement":
                self._expression(node, state)
            case "break_statement" | "continue_statement":
                try:
                    self._jumps.append((node.kind, jump_target(node, node.ancestors()), state))
                except WouldNotCompile:
                    self.error(node, "nothing-to-leave", node.text.rstrip("; "))
            case "yield_statement":
                target = next(filter(is_switch_value, node.ancestors()), node)
                self._jumps.append(("break_statement", target, self._expression(node.children[1], state)))
            case "labeled_statement":
                return _join(self.statement(node.children[2], state), self._arriving("break_statement", node))
            case "switch_expression":
                return self._switch(node, state)
            case "expression_statement":
                end = self._switch(node.children[0], state)
                return end if is_switch_value(node.children[0]) else self.statement(node.children[1], end)
            case "try_statement" | "try_with_resources_statement":
                return self._try(node, state)
            case "synchronized_statement":
                return self.statement(node["body"], self._expression(node.children[1], state))
            case "assert_statement":
                self._expression(node, state)
                return state
            case kind if kind in LOOPS:
                return _join(self._loop(node, state), self._arriving("break_statement", node))
            case _:
                return self._expression(node, state)
        return None

    def _arriving(self, kind: str, target: Node) -> _State:
        states = [jump[2] for jump in self._jumps if jump[:2] == (kind, target)]
        if states:
            self._jumps = [jump for jump in self._jumps if jump[:2] != (kind, target)]
        return _join(*states)

    def _loop(self, node: Node, state: int) -> _State:
        """The state when the loop ends by itself."""
        body, condition = node["body"], node.get("condition")
        if node.kind == "enhanced_for_statement":
            state = self._expression(node["value"], state)
            self.statement(body, state)
            self._arriving("continue_statement", node)
            return state
        truth = self._typed.constant(condition) if condition else True
        if node.kind == "do_statement":
            end = _join(self.statement(body, state), self._arriving("continue_statement", node))
            no = self._condition(node["condition"], _or_all(end))[1]
            return None if end is None or truth is True else no
        for start in node.all("init"):
            state = _or_all(self.statement(start, state))
        yes, no = self._condition(condition, state) if condition else (state, _ALL)
        end = _join(self.statement(body, None if truth is False else yes), self._arriving("continue_statement", node))
        for update in node.all("update"):
            end = self._expression(update, _or_all(end))
        return None if truth is True else no

    def _switch(self, node: Node, state: int) -> _State:
        state = self._expression(node["condition"], state)
        is_value = is_complete = is_switch_value(node)
        current: _State = None
        ends: list[_State] = []
        arms = node["body"].named
        for arm in arms:
            for part in arm.children:
                if part.kind == "switch_label":
                    current = self._expression(part, _or_all(_join(current, state)))
                    is_new_style = any(each.kind in ("pattern", "null_literal") for each in part.children)
                    is_complete = is_complete or is_new_style or is_default(part)
                elif part.kind not in (":", "->"):
                    current = self.statement(part, current)
                    if part.kind == "local_variable_declaration":  # it is in scope in later cases, but unassigned
                        state = self._declare_all(part, state, with_values=False)
            if arm.kind == "switch_rule" and not (is_value and arm.children[-1].kind == "block"):
                ends.append(current)
                current = None
            if is_value and current is not None and (arm.kind == "switch_rule" or arm is arms[-1]):
                self.error(arm.tokens()[-1], "switch-without-value")
        return _join(*ends, current, self._arriving("break_statement", node), None if is_complete else state)

    def _try(self, node: Node, state: int) -> _State:
        outer, self._jumps, returns = self._jumps, [], len(self._returns)
        resources = node.get("resources")
        end = self.statement(node["body"], self._expression(resources, state) if resources else state)
        for clause in node.children[2:]:
            if clause.kind == "catch_clause":
                end = _join(end, self.statement(clause["body"], state))
        inner, self._jumps = self._jumps, outer
        last = node.children[-1]
        after = self.statement(last.children[1], state) if last.kind == "finally_clause" else 0
        if after is None:
            return None
        after &= sum(self.bits.values())
        self._jumps += [(kind, target, assigned | after) for kind, target, assigned in inner]
        self._returns[returns:] = [assigned | after for assigned in self._returns[returns:]]
        return None if end is None else end | after

    def _condition(self, node: Node, state: int) -> tuple[int, int]:
        """The states when it is true and when it is false."""
        truth = self._typed.constants.get(node)
        if isinstance(truth, bool):
            return (state, _ALL) if truth else (_ALL, state)
        node = unwrap(node)
        parts = node.children
        if node.kind == "unary_expression" and parts[0].kind == "!":
            no, yes = self._condition(parts[1], state)
            return yes, no
        if _is_short_circuit(node):
            yes, no = self._condition(parts[0], state)
            later_yes, later_no = self._condition(parts[2], yes if parts[1].kind == "&&" else no)
            return (later_yes, no & later_no) if parts[1].kind == "&&" else (yes & later_yes, later_no)
        if node.kind == "ternary_expression":
            yes, no = self._condition(parts[0], state)
            first, second = self._condition(parts[2], yes), self._condition(parts[4], no)
            return first[0] & second[0], first[1] & second[1]
        state = self._expression(node, state)
        return state, state

    def _followed(self, node: Node) -> VariableSymbol | None:
        """The variable that `x` or `this.x` names, if its bits are kept."""
        variable = self._typed.variables.get(node)
        is_own = node.kind == "identifier" or (node.kind == "field_access" and node.children[0].kind == "this")
        return variable if is_own and variable in self.bits else None

    def _expression(self, node: Node, state: int) -> int:
        kind = node.kind
        if kind == "identifier" or kind == "field_access":
            variable = self._followed(node)
            if variable and self.bits[variable] & ~state:
                self.error(node, "unassigned", variable.name)
                return state | self.bits[variable]
            return self._expression(node.children[0], state) if node.children else state
        if kind == "assignment_expression" or kind == "update_expression":
            if variable := self._followed(unwrap(node.named[0])):
                return self._assign(node, variable, state)
        elif kind == "ternary_expression" or _is_short_circuit(node):
            yes, no = self._condition(node, state)
            return yes & no
        elif kind == "switch_expression":
            return _or_all(self._switch(node, state))
        elif kind == "lambda_expression" and node.children[-1].kind == "block":
            function = self._typed.function(node)
            self._body(node.children[-1], state, function is not None and function.returns not in (VOID, UNKNOWN))
            return state
        elif kind == "class_body" or kind in CLASS_KINDS:
            if node in self._typed.named_classes:
                self.class_body(self._typed.named_classes[node], state)
            return state
        for child in node.children:
            if child.children or child.kind == "identifier":
                state = self._expression(child, state)
        return state

    def _assign(self, node: Node, variable: VariableSymbol, state: int) -> int:
        bit = self.bits[variable]
        for operand in node.children[2:] if node.children[1].kind == "=" else node.named:
            state = self._expression(operand, state)
        if not state & bit << 1:
            self.changing.add(variable)
            if "final" in variable.modifiers:
                self.error(node, "final-assigned-twice", variable.name)
        return state & ~(bit << 1) | bit


def _is_short_circuit(node: Node) -> bool:
    return node.kind == "binary_expression" and node.children[1].kind in ("&&", "||")

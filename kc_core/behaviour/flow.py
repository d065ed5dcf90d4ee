"""Java's rules of flow: every statement can be reached, every variable is assigned before use, a method returns.

A state is the set of variables that are definitely assigned, as bits. Where nothing can arrive, all of them are.
"""

from __future__ import annotations

from collections.abc import Callable

from kc_core.java.flow import LOOPS, is_switch_value, jump_target
from kc_core.java.rejections import WouldNotCompile
from kc_core.java.syntax import Node, unwrap

_ALL = -1
_HOLD_STATEMENTS = frozenset({"block", "constructor_body", "switch_block_statement_group", "labeled_statement"})
_State = int | None  # None where the code before cannot complete normally


def check_flow(
    body: Node, must_return: bool, parameters: int, slot: Callable[[Node], int | None], truth: Callable[[Node], object]
) -> None:
    """`slot` numbers the local variable that an identifier names, parameters first; `truth` is a constant's value."""
    if _Flow(slot, truth).statement(body, (1 << parameters) - 1) is not None and must_return:
        raise WouldNotCompile("the method can end without returning a value", body.children[-1])


def _join(*states: _State) -> _State:
    joined = None
    for state in states:
        if state is not None:
            joined = state if joined is None else joined & state
    return joined


def _or_all(state: _State) -> int:
    return _ALL if state is None else state


class _Flow:
    def __init__(self, slot: Callable[[Node], int | None], truth: Callable[[Node], object]) -> None:
        self._slot = slot
        self._truth = truth
        self._jumps: list[tuple[str, Node, int]] = []  # the kind, target and state of those that have not arrived

    def statement(self, node: Node, state: _State) -> _State:
        if state is None:
            raise WouldNotCompile("this statement can never be reached", node)
        match node.kind:
            case "block" | "constructor_body":
                for child in node.children[1:-1]:
                    state = self.statement(child, state)
                return state
            case "local_variable_declaration":
                for declarator in node.all("declarator"):
                    state &= ~self._bit(declarator["name"])
                    if value := declarator.get("value"):
                        state = self._expression(value, state) | self._bit(declarator["name"])
                return state
            case "if_statement":
                yes, no = self._condition(node["condition"], state)
                other = node.get("alternative")
                return _join(self.statement(node["consequence"], yes), self.statement(other, no) if other else no)
            case "return_statement" | "throw_statement":
                self._expression(node, state)
                return None
            case "break_statement" | "continue_statement":
                self._jumps.append((node.kind, jump_target(node, node.ancestors()), state))
                return None
            case "yield_statement":
                target = next(filter(is_switch_value, node.ancestors()))
                self._jumps.append(("break_statement", target, self._expression(node.children[1], state)))
                return None
            case "labeled_statement":
                return _join(self.statement(node.children[2], state), self._arriving("break_statement", node))
            case "switch_expression":
                return self._switch(node, state)
            case "expression_statement" if node.children[0].kind == "switch_expression":
                end = self._switch(node.children[0], state)
                return end if is_switch_value(node.children[0]) else self.statement(node.children[1], end)
            case "try_statement":
                return self._try(node, state)
            case kind if kind in LOOPS:
                return _join(self._loop(node, state), self._arriving("break_statement", node))
        return self._expression(node, state)

    def _bit(self, node: Node) -> int:
        slot = self._slot(node)
        return 0 if slot is None else 1 << slot

    def _arriving(self, kind: str, target: Node) -> _State:
        states = [jump[2] for jump in self._jumps if jump[:2] == (kind, target)]
        self._jumps = [jump for jump in self._jumps if jump[:2] != (kind, target)]
        return _join(*states)

    def _loop(self, node: Node, state: int) -> _State:
        """The state when the loop ends by itself."""
        body, condition = node["body"], node.get("condition")
        if node.kind == "enhanced_for_statement":
            state = self._expression(node["value"], state)
            self.statement(body, state | self._bit(node["name"]))
            self._arriving("continue_statement", node)
            return state
        truth = self._truth(condition) if condition else True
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
        is_value, has_default = is_switch_value(node), False
        current: _State = None
        ends: list[_State] = []
        for arm in node["body"].named:
            for part in arm.children:
                if part.kind == "switch_label":
                    current, has_default = _join(current, state), has_default or not part.named
                elif part.kind not in (":", "->"):
                    current = self.statement(part, current)
                    if part.kind == "local_variable_declaration":  # it is in scope in later cases, but unassigned
                        state &= ~sum(self._bit(declarator["name"]) for declarator in part.all("declarator"))
            if arm.kind == "switch_rule" and not (is_value and arm.children[-1].kind == "block"):
                ends.append(current)
                current = None
            if is_value and current is not None and (arm.kind == "switch_rule" or arm is node["body"].named[-1]):
                raise WouldNotCompile("the switch expression can end without a value", arm)
        return _join(*ends, current, self._arriving("break_statement", node), None if has_default else state)

    def _try(self, node: Node, state: int) -> _State:
        outer, self._jumps = self._jumps, []
        end = self.statement(node["body"], state)
        for clause in node.children[2:]:
            if clause.kind == "catch_clause":
                end = _join(end, self.statement(clause["body"], state | self._bit(clause.children[2]["name"])))
        inner, self._jumps = self._jumps, outer
        last = node.children[-1]
        after = self.statement(last.children[1], state) if last.kind == "finally_clause" else 0
        if after is None:
            return None
        self._jumps += [(kind, target, assigned | after) for kind, target, assigned in inner]
        return None if end is None else end | after

    def _condition(self, node: Node, state: int) -> tuple[int, int]:
        """The states when it is true and when it is false."""
        truth = self._truth(node)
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

    def _expression(self, node: Node, state: int) -> int:
        kind = node.kind
        if kind == "identifier":
            if self._bit(node) & ~state:
                raise WouldNotCompile(f"{node.text} might not have a value yet", node)
        elif kind == "assignment_expression" and node.children[1].kind == "=" and self._bit(node.children[0]):
            return self._expression(node.children[2], state) | self._bit(node.children[0])
        elif kind == "ternary_expression" or _is_short_circuit(node):
            yes, no = self._condition(node, state)
            return yes & no
        elif kind == "switch_expression":
            return _or_all(self._switch(node, state))
        for child in node.children:
            if child.is_named:
                state = self._expression(child, state)
        return state


def _is_short_circuit(node: Node) -> bool:
    return node.kind == "binary_expression" and node.children[1].kind in ("&&", "||")

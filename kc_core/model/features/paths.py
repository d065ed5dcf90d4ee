"""The ways through a method: for each, what its conditions establish and what it ends in.

Nested ifs, `&&`, early returns and a result variable all give the same paths, so code that differs only in such
style looks alike to the networks. A loop's body is followed once. This describes code; it proves nothing.
"""

from __future__ import annotations

from typing import NamedTuple

from kc_core.java.layout import LOOPS
from kc_core.java.patterns import kind_of
from kc_core.java.syntax import Node, unwrap
from kc_core.java.units import Unit, Variable, parameters_of
from kc_core.model.features.linear import (
    ONE,
    ZERO,
    Interval,
    Test,
    Value,
    add,
    comparison,
    named,
    narrow,
    spell,
    spell_interval,
)
from kc_core.model.features.symbols import TEXT_MARK, Path, Symbols, combine

MAX_PATHS = 12  # more at one point are merged, which keeps the work linear in the code's length
MAX_STEPS = 12  # the latest that a path remembers
COMPARISONS = frozenset({"<", "<=", ">", ">=", "==", "!="})
_LOGICAL = COMPARISONS | {"&&", "||"}
_STORES = ("assignment_expression", "update_expression")
_ANYTHING, _BOOLEAN = Interval(), Interval(0, 1)


class Ending(NamedTuple):
    """A return, a change to an object, or the end of one pass of a loop."""

    node: Node
    result: str
    facts: list[str]  # oldest first
    steps: tuple[tuple[Node, str], ...]


class _Region(NamedTuple):
    node: Node
    changed: list[Variable]
    before: dict[Node, Value]  # the variables' values as a pass starts


class Paths(Symbols):
    def __init__(self, unit: Unit) -> None:
        super().__init__(unit)
        self.endings: list[Ending] = []
        self._names: dict[Node, str] = {}
        self._regions: list[_Region] = []  # the open loops and switches
        for method in unit.methods:
            for position, (name, java_type) in enumerate(parameters_of(method)):
                mark = TEXT_MARK if java_type == "String" else ""
                self._names[name] = f"{mark}{'p' if method is unit.entry else 'q'}{position}"
            start = Path({name: named(self._names[name]) for name, _ in parameters_of(method)}, {})
            self._statement(method["body"], [start])

    def _statement(self, node: Node, paths: list[Path]) -> list[Path]:
        """The paths that come out at the end of the statement."""
        if len(paths) > MAX_PATHS:
            paths = [self._merged(paths)]
        kind = node.kind
        if kind == "if_statement":
            true, false = self._branch(node["condition"], paths)
            otherwise = node.get("alternative")
            return self._statement(node["consequence"], true) + (
                self._statement(otherwise, false) if otherwise else false
            )
        if kind == "return_statement":
            self._return(node, paths)
            return []
        if kind == "local_variable_declaration":
            for declarator in node.all("declarator"):
                if value := declarator.get("value"):
                    paths = self._assign(node, declarator["name"], "", value, paths)
            return paths
        if kind == "assignment_expression":
            target, operator, value = node.children
            return self._assign(node, target, operator.kind[:-1], value, paths)
        if kind == "update_expression":
            return self._assign(node, node.named[0], "+" if _goes_up(node) else "-", None, paths)
        if kind in LOOPS or kind == "switch_expression":
            return self._region(node, paths)
        if kind in ("break_statement", "continue_statement", "throw_statement"):
            self._end_pass(node.children[0].kind, paths)
            return []
        if kind == "method_invocation":
            for path in paths:
                self._end(node, spell(self.value(node, path)), path)
            return paths
        for child in node.children:
            if child.children:
                paths = self._statement(child, paths)
        return paths

    def _return(self, node: Node, paths: list[Path]) -> None:
        if len(node.children) < 3:
            return self._end_pass("return", paths)
        returned = unwrap(node.children[1])
        for path, value in self._alternatives(returned, paths):
            self.meanings[node][spell(value)] = None
            # Where a result variable is returned, the answer was chosen by the last assignment.
            stores = (step for step, _ in reversed(path.steps) if step.kind in _STORES)
            self._end(next(stores, node) if returned.kind == "identifier" else node, spell(value), path)
        return None

    def _assign(self, node: Node, target: Node, operator: str, source: Node | None, paths: list[Path]) -> list[Path]:
        variable = None if self._field(target) else self._variables.get(target)
        after = []
        for path, value in self._alternatives(source, paths) if source else [(path, ONE) for path in paths]:
            if operator:
                value = combine(self.value(target, path), operator, value)
            spelled = f"={spell(value)}"
            self.meanings[node][spelled] = None
            if variable:
                steps = (*path.steps[-MAX_STEPS:], (node, spelled))
                path = Path({**path.values, variable.declaration: value}, path.facts, steps)
            else:
                self._end(node, spell(self.value(target, path)) + spelled, path)
            after.append(path)
        return after

    def _alternatives(self, node: Node, paths: list[Path]) -> list[tuple[Path, Value]]:
        """An expression's value on each path; a condition or a `?:` splits the paths."""
        node = unwrap(node)
        if node.kind == "ternary_expression":
            true, false = self._branch(node["condition"], paths)
            return self._alternatives(node["consequence"], true) + self._alternatives(node["alternative"], false)
        if len(node.children) > 1 and (node.children[1].kind in _LOGICAL or node.children[0].kind == "!"):
            true, false = self._branch(node, paths)
            return [(path, ONE) for path in true] + [(path, ZERO) for path in false]
        return [(path, self.value(node, path)) for path in paths]

    def _branch(self, node: Node, paths: list[Path]) -> tuple[list[Path], list[Path]]:
        """The paths on which a condition is true, and those on which it is false."""
        if len(paths) > MAX_PATHS:
            paths = [self._merged(paths)]
        node = unwrap(node)
        operator = node.children[1].kind if node.kind == "binary_expression" else ""
        if node.kind == "unary_expression" and node.children[0].kind == "!":
            return self._branch(node.children[1], paths)[::-1]
        if operator in ("&&", "&"):
            true, false = self._branch(node.children[0], paths)
            both, second_false = self._branch(node.children[2], true)
            return both, false + second_false
        if operator in ("||", "|"):
            true, false = self._branch(node.children[0], paths)
            second_true, neither = self._branch(node.children[2], false)
            return true + second_true, neither
        if operator in ("==", "!=") and node.children[2].kind in ("true", "false"):
            if node.children[0].children:
                true, false = self._branch(node.children[0], paths)
            else:
                true, false = self._split(node, node.children[0], "", paths)
            return (true, false) if (operator == "==") == (node.children[2].kind == "true") else (false, true)
        return self._split(node, node, operator if operator in COMPARISONS else "", paths)

    def _split(self, step: Node, node: Node, operator: str, paths: list[Path]) -> tuple[list[Path], list[Path]]:
        true: list[Path] = []
        false: list[Path] = []
        for path in paths:
            if operator:
                test = comparison(self.value(node.children[0], path), operator, self.value(node.children[2], path))
            else:
                test = comparison(self.value(node, path), ">", ZERO)
            spelled = f"{test.quantity}{'==' if test.is_equality else '<='}{test.bound}"
            self.meanings[step][spelled] = None
            for holds, side in (True, true), (False, false):
                if facts := _assuming(path.facts, test, holds, _ANYTHING if operator else _BOOLEAN):
                    taken = (step, spelled if holds == test.positive else "!" + spelled)
                    side.append(Path(path.values, facts, (*path.steps[-MAX_STEPS:], taken)))
                else:
                    self.margins[step][f"never {holds}"] = None
        return true, false

    def _region(self, node: Node, paths: list[Path]) -> list[Path]:
        """A loop or a switch: its body is followed once, with the variables that it changes as unknowns."""
        for start in node.all("init"):
            paths = self._statement(start, paths)
        if not paths:
            return paths
        stored = (self._variables.get(unwrap(inner.named[0])) for inner in node.walk() if inner.kind in _STORES)
        changed = list(dict.fromkeys(variable for variable in stored if variable))
        entry = self._forgetting(changed, node, self._merged(paths) if len(paths) > 1 else paths[0])
        paths = [entry]
        self._regions.append(_Region(node, changed, entry.values))
        inside = paths
        if node.kind == "switch_expression":
            self._cases(node, paths)
        else:
            if node.kind == "enhanced_for_statement":
                each = named(f"[{spell(self.value(node['value'], entry))},i{len(self._regions) - 1}]")
                inside = [Path({**entry.values, node["name"]: each}, entry.facts, entry.steps)]
            elif condition := node.get("condition"):
                inside = self._branch(condition, paths)[0]
            inside = self._statement(node["body"], inside)
            for update in node.all("update"):
                inside = self._statement(update, inside)
            self._end_pass("next", inside)
        self._regions.pop()
        return paths

    def _cases(self, switch: Node, paths: list[Path]) -> None:
        running: list[Path] = []
        for part in (part for group in switch["body"].named for part in group.named):
            if part.kind != "switch_label":
                running = self._statement(part, running)
                continue
            for path in paths:
                chosen = self.value(part.named[0], path) if part.named else named("default")
                test = comparison(self.value(switch["condition"], path), "==", chosen)
                facts = _assuming(path.facts, test, True, _ANYTHING) or path.facts
                running.append(Path(path.values, facts, (*path.steps, (part, spell(chosen)))))
        self._end_pass("break", running)

    def _forgetting(self, changed: list[Variable], loop: Node, path: Path) -> Path:
        """A counter becomes its start plus the distance gone, so that loops from 0 and from 1 look alike."""
        values, facts = dict(path.values), path.facts
        counter, direction = self._counter(loop)
        for variable in changed:
            start = values.get(variable.declaration)
            if start and variable is counter:
                distance = f"i{len(self._regions)}"
                values[variable.declaration] = add(start, named(distance), direction)
                facts = {**facts, distance: Interval(0)}
            elif start:
                unknown = values[variable.declaration] = named(self._name(variable))
                if start != unknown:
                    facts = {**facts, f"{spell(unknown)} from {spell(start)}": _ANYTHING}
        return Path(values, facts, path.steps)

    def _counter(self, loop: Node) -> tuple[Variable | None, int]:
        """The int that the loop's condition tests and the loop steps, and the direction of the steps."""
        condition = loop.get("condition") if loop.kind in LOOPS else None
        tested = [self._variables.get(token) for token in condition.tokens()] if condition else []
        for store in (*loop.all("update"), *loop["body"].walk()):
            variable = self._variables.get(store.named[0]) if store.kind in _STORES else None
            if variable and variable.type == "int" and variable in tested:
                return variable, 1 if _goes_up(store) else -1
        return None, 0

    def _merged(self, paths: list[Path]) -> Path:
        first = paths[0]
        values = {}
        for declaration in dict.fromkeys(declaration for path in paths for declaration in path.values):
            value = first.values.get(declaration)
            agreed = value and all(path.values.get(declaration) == value for path in paths)
            values[declaration] = value if value and agreed else named(self._name(self._variables[declaration]))
        facts = {name: known for name, known in first.facts.items() if all(p.facts.get(name) == known for p in paths)}
        return Path(values, facts)

    def _name(self, variable: Variable) -> str:
        """The unknown that stands for a variable whose value is not followed."""
        if variable.declaration not in self._names:
            stem = TEXT_MARK + "s" if variable.type == "String" else kind_of(variable)
            taken = sum(name.startswith(stem) for name in self._names.values())
            self._names[variable.declaration] = f"{stem}{taken}"
        return self._names[variable.declaration] + "'"

    def _end_pass(self, how: str, paths: list[Path]) -> None:
        if not self._regions:
            return
        region, changed, before = self._regions[-1]
        for path in paths:
            effects = []
            for declaration in (variable.declaration for variable in changed):
                old, new = before.get(declaration), path.values.get(declaration)
                if old and new and new != old:
                    stepped = old.terms == new.terms
                    effects.append(f"{new.constant - old.constant:+}" if stepped else f"{spell(old)}={spell(new)}")
            stores = (step for step, _ in reversed(path.steps) if step.kind in _STORES and not step.field)
            self._end(next(stores, region), f"{how} {' '.join(sorted(effects))}", path)

    def _end(self, node: Node, result: str, path: Path) -> None:
        facts = [name + spell_interval(known) for name, known in path.facts.items() if name]
        self.endings.append(Ending(node, result, facts, path.steps))


def _assuming(facts: dict[str, Interval], test: Test, holds: bool, unknown: Interval) -> dict[str, Interval] | None:
    known = narrow(facts.get(test.quantity, unknown), test, holds)
    return {**facts, test.quantity: known} if known else None


def _goes_up(update: Node) -> bool:
    right = update.get("right")
    parts = update.children + (right.children if right else [])
    return not any(part.kind in ("--", "-=", "-", "/=") for part in parts)

"""A repair too large for one fix, as small steps that each compile. The path is found backwards from its end."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count

from kc_core.hints.repair.acceptance import Edited, compiled
from kc_core.hints.repair.context import MOST_STEPS, small_fix_tokens
from kc_core.hints.repair.search import Repair
from kc_core.interpreter.program import Program
from kc_core.java.edits import Edits, TextEdit, apply, compose, distance, landing, tighten, words
from kc_core.java.layout import BLOCKS, delete_statement, insert_before, is_statement, is_value, operator_of
from kc_core.java.syntax import Node
from kc_core.java.units import Unit

_MOST_EXTRACTIONS = 4
_WORTH_A_NAME = 5  # tokens
_NAMES = {"indexOf": "first", "lastIndexOf": "last", "substring": "part", "abs": "gap", "toLowerCase": "lower"}


def plan_steps(unit: Unit, repair: Repair, passes: Callable[[Program], bool]) -> list[Edits]:
    """Each step's edits are of the text that the step before leaves. Empty where there is no such path."""
    goal: Edited | None = repair.fixed
    for _ in range(_MOST_EXTRACTIONS + 1):
        if goal is None:
            break
        states = _states(unit, goal, repair)
        if steps := _packed(unit.text, states, small_fix_tokens(unit)):
            return steps
        named = (_after(unit, goal, edits) for edits in _extractions(goal, small_fix_tokens(unit)))
        goal = next((edited for edited in named if edited and passes(edited.program)), None)
    return []


def _states(unit: Unit, goal: Edited, repair: Repair) -> list[Edits]:
    """Ever more of the goal's edits, from the least that compiles to all."""
    states, state = [goal.edits], goal
    while earlier := next(filter(None, _retreats(unit, state, repair)), None):
        state = earlier
        states.append(state.edits)
    return states[::-1]


def _retreats(unit: Unit, state: Edited, repair: Repair) -> Iterator[Edited | None]:
    """The state with a little less done: first without what the search added last."""
    edits, allowance = state.edits, small_fix_tokens(unit)
    latest_first = sorted(range(len(edits)), key=lambda n: (-repair.path.index(repair.links_of(edits[n])[0]), -n))
    for number in latest_first:
        if len(words(edits[number].text)) > allowance:
            for node in reversed(list(_new_nodes(state, number))):
                if operator_of(node) in ("&&", "||") and node["right"].start >= landing(edits)[number].start:
                    yield _after(unit, state, (TextEdit(node.span._replace(start=node["left"].end), ""),))
                elif is_statement(node) and node.parent and node.parent.kind in BLOCKS and _is_new(state, node):
                    yield _after(unit, state, delete_statement(node))
                elif node.field == "consequence" and (branch := node.parent) and _is_new_branch(state, branch):
                    yield _after(unit, state, (TextEdit(branch.span._replace(end=branch["alternative"].start), ""),))
        for width in (1, 2):  # a pair of brackets is two edits
            if rest := edits[:number] + edits[number + width :]:
                yield compiled(unit, rest)


def _packed(text: str, states: list[Edits], allowance: int) -> list[Edits]:
    """One change to a step while that leaves few enough steps, and otherwise as many as fit."""
    texts = [apply(text, edits) for edits in states]
    for is_greedy in (False, True):
        steps, at, current = [], 0, text
        done: Edits = ()
        while at < len(texts) and distance(current, texts[at]) <= allowance:
            fitting = [n for n in range(at, len(texts)) if distance(current, texts[n]) <= allowance]
            at = fitting[-1] if is_greedy else at
            steps.append(_between(text, done, states[at]))
            current, done, at = texts[at], states[at], at + 1
        if at == len(texts) and len(steps) <= MOST_STEPS + is_greedy:
            return steps
    return []


def _between(text: str, earlier: Edits, later: Edits) -> Edits:
    """Edits that take the text after `earlier` to the text after `later`."""
    undo = tuple(TextEdit(span, text[slice(*e.span)]) for e, span in zip(earlier, landing(earlier), strict=True))
    current = apply(text, earlier)
    changes = (edit for edit in compose(current, undo, later) if current[slice(*edit.span)] != edit.text)
    return tuple(part for edit in changes for part in tighten(current, edit))


def _extractions(goal: Edited, allowance: int) -> Iterator[Edits]:
    """A new value, wherever its statement has it, as a variable declared before that statement."""
    large = [number for number, edit in enumerate(goal.edits) if len(words(edit.text)) > allowance]
    values = [n for number in large for n in _new_nodes(goal, number) if is_value(n) and _is_new(goal, n)]
    fitting = (node for node in values if _WORTH_A_NAME <= len(node.tokens()) <= allowance - 4)
    for node in sorted(fitting, key=lambda node: (node.kind != "method_invocation", -len(node.tokens()))):
        statement = next(above for above in node.ancestors() if above.parent and above.parent.kind in BLOCKS)
        java_type = goal.program.type_of(node)
        if java_type is None or statement.kind == "local_variable_declaration":
            continue
        name = _unused_name(_NAMES.get(node["name"].text if node.get("name") else "", "value"), goal.unit)
        assert statement.parent
        uses = [
            n for n in statement.parent.walk() if n.start >= statement.start and n.text == node.text and is_value(n)
        ]
        declaration = insert_before(statement, f"{java_type} {name} = {node.text};")
        yield declaration + tuple(TextEdit(use.span, name) for use in uses if _is_new(goal, use))


def _unused_name(wanted: str, unit: Unit) -> str:
    taken = {variable.name for variable in unit.variables.values()}
    names = (f"{wanted}{number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if name not in taken)


def _after(unit: Unit, state: Edited, edits: Edits) -> Edited | None:
    composed = compose(unit.text, state.edits, edits)
    changes = tuple(edit for edit in composed if words(unit.text[slice(*edit.span)]) != words(edit.text))
    return compiled(unit, changes) if changes else None


def _new_nodes(state: Edited, number: int) -> Iterator[Node]:
    """The nodes that end in the text of one of the edits."""
    start, end = landing(state.edits)[number]
    return (node for node in state.unit.root.walk() if start < node.end <= end)


def _is_new(state: Edited, node: Node) -> bool:
    return any(span.contains(node.span) for span in landing(state.edits))


def _is_new_branch(state: Edited, choice: Node) -> bool:
    return choice.get("alternative") is not None and _is_new(state, choice.children[0])

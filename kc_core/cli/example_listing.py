"""A problem's examples as lines for an instructor to read."""

from collections.abc import Iterator, Sequence

from kc_core.exports.records import counted
from kc_core.model.problem import Problem
from kc_core.problems.console.differences import opening
from kc_core.problems.console.sessions import Session
from kc_core.problems.examples import Example
from kc_core.problems.notation import call_text, java_literal
from kc_core.problems.phrases import shortened
from kc_core.problems.sequences.cases import Sequences
from kc_core.problems.sequences.script import script_of

_DOUBTFUL = ("", "Doubtful, so failing one gives only a note:")


def summary(problem: Problem) -> str:
    if not problem.has_examples:
        return f"no examples: {problem.note or 'all were removed'}"
    text = counts(problem)
    if problem.solutions and problem.from_reference:
        text += f" from {counted(problem.solutions, 'reference solution')}"
    elif problem.solutions:
        text += f" agreed by {problem.solutions} students"
    if held_out := problem.validation:
        text += f"; on unseen students caught {held_out.caught}/{held_out.failing}"
        text += f", and rejected {held_out.false_alarms}/{held_out.passing} that the course passed"
    return f"{text}; {problem.note}" if problem.note else text


def counts(problem: Problem) -> str:
    kinds = {
        "example": problem.examples,
        "call sequence": problem.sequences.examples if problem.sequences else (),
        "console session": problem.console.sessions if problem.console else (),
        "test file": problem.tests,
        "test pair": problem.pairs,
    }
    return ", ".join(counted(len(each), kind) for kind, each in kinds.items() if each) or "no examples"


def listing(problem: Problem) -> list[str]:
    return list(_program_lines(problem) if problem.is_whole else _method_lines(problem))


def example_line(problem: Problem, example: Example) -> str:
    signature = problem.signature
    effects = [] if signature.returns == "void" else [f"returns {java_literal(example.result, signature.returns)}"]
    if example.after is not None:
        effects.append(f"leaves {', '.join(map(java_literal, example.after, signature.parameters))}")
    if example.printed is not None:
        effects.append(f"prints {java_literal(example.printed, 'String')}")
    line = f"{call_text(signature, example.arguments)} {' and '.join(effects)}"
    if example.any_order:
        line += ", in any order"
    return f"{line}  (added)" if any(example.arguments == each.arguments for each in problem.edits.added) else line


def _method_lines(problem: Problem) -> Iterator[str]:
    signature = problem.signature
    parameters = ", ".join(map(" ".join, zip(signature.parameters, problem.parameter_names, strict=True)))
    yield from (f"{signature.returns} {signature.name}({parameters})", summary(problem))
    yield from (f"Valid inputs: {condition}" for condition in problem.edits.conditions)
    yield from (f"The solutions suggest: {condition}" for condition in problem.inferred)
    yield from (f"To rule on: {example_line(problem, each.example)}  ({each.reason})" for each in problem.questions)
    yield ""
    yield from (example_line(problem, example) for example in problem.examples)
    if problem.doubtful:
        yield from _DOUBTFUL
        yield from (example_line(problem, example) for example in problem.doubtful)


def _program_lines(problem: Problem) -> Iterator[str]:
    yield from (problem.key, summary(problem))
    yield from (f"Removed: {text}" for text in problem.edits.removed_texts)
    yield from (f"Test file: {name}" for name in problem.tests)
    if problem.sequences:
        yield from _sequence_lines(problem.sequences)
    if sessions := [*problem.pairs, *(problem.console.sessions if problem.console else ())]:
        yield ""
        yield from _session_lines(sessions)
    if problem.console and problem.console.doubtful:
        yield from _DOUBTFUL
        yield from _session_lines(problem.console.doubtful)


def _sequence_lines(sequences: Sequences) -> Iterator[str]:
    """Each call that is checked, with the calls that lead to it, as a hint would show it."""
    members = sequences.members
    called = sorted({step.member for steps in sequences.examples for step in steps})
    for member in (members[at] for at in called):
        name = f"new {member.heading}" if member.is_constructor else f"{member.owner}.{member.heading}"
        yield f"{'Checks, where it is written' if member.is_optional else 'Asks for'}: {name}"
    yield ""
    scripts = (script_of(members, steps, at) for steps in sequences.examples for at in range(len(steps)))
    yield from dict.fromkeys(f"{script} {effects}" for script in scripts if (effects := script.expectation()))


def _session_lines(sessions: Sequence[Session]) -> Iterator[str]:
    for session in sessions:
        printed = shortened(" / ".join(session.printed.splitlines()))
        yield f"{opening(session.typed, session.files)} prints {printed or 'no result'}"

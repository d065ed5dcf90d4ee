"""An instructor's changes to the examples of a whole program."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from kc_core.model.problem import Edits, Problem
from kc_core.problems.console.differences import opening
from kc_core.problems.console.sessions import Console, Session
from kc_core.problems.notation import ExampleError
from kc_core.problems.sequences.cases import Sequences, Steps
from kc_core.problems.sequences.members import Member
from kc_core.problems.sequences.script import script_of
from kc_core.problems.sequences.steps import without

# What follows the calls or the typing in a hint, so that all of its example may be pasted.
_OUTCOME = re.compile(r"$| (returns|prints|does|leaves|throws|goes|ends|never|uses|reads|divides|calls|makes|treats)\b")


def with_program_edits(problem: Problem, edits: Edits) -> Problem:
    """The problem with these edits recorded and applied; applying them twice changes nothing more."""
    console = problem.console and _edited_console(problem.console, edits)
    sequences = problem.sequences and _edited_sequences(problem.sequences, edits.removed_texts)
    return replace(problem, console=console, sequences=sequences, edits=edits)


def remove_text(problem: Problem, text: str) -> Problem:
    """`text` is an example as a hint shows it, or the name of a class or method that is no part of the problem."""
    edits = replace(problem.edits, removed_texts=(*problem.edits.removed_texts, text.strip()))
    edited = with_program_edits(problem, edits)
    if (edited.console, edited.sequences) == (problem.console, problem.sequences):
        raise ExampleError(
            f"'{text}' is not an example, class or method of {problem.key}, as `kc examples list` has them"
        )
    return edited


def _edited_console(console: Console, edits: Edits) -> Console | None:
    def kept(sessions: Iterable[Session]) -> tuple[Session, ...]:
        return tuple(each for each in sessions if not _is_named(opening(each.typed, each.files), edits.removed_texts))

    accepted, doubtful = (console.doubtful, ()) if edits.accepts_doubtful else ((), console.doubtful)
    sessions = kept([*console.sessions, *accepted])
    edited = replace(console, sessions=sessions, confirmations=kept(console.confirmations), doubtful=kept(doubtful))
    return edited if sessions else None


def _edited_sequences(sequences: Sequences, removed: Sequence[str]) -> Sequences | None:
    if not removed:
        return sequences

    def kept(examples: Iterable[Steps]) -> tuple[Steps, ...]:
        return tuple(steps for each in examples if (steps := _without_removed(sequences.members, each, removed)))

    examples = kept(sequences.examples)
    return replace(sequences, examples=examples, confirmations=kept(sequences.confirmations)) if examples else None


def _without_removed(members: Sequence[Member], steps: Steps, removed: Sequence[str]) -> Steps:
    """What follows a call that changes something rests on it, and goes with it."""
    dropped = set()
    for at, step in enumerate(steps):
        member = members[step.member]
        names = (member.owner, member.name, member.heading, f"{member.owner}.{member.name}")
        if any(name in removed for name in names) or _is_named(str(script_of(members, steps, at)), removed):
            dropped |= {at} if member.is_query and not member.is_constructor else set(range(at, len(steps)))
    return tuple(without(steps, dropped))


def _is_named(example: str, texts: Iterable[str]) -> bool:
    return any(text.lower().startswith(example.lower()) and _OUTCOME.match(text, len(example)) for text in texts)

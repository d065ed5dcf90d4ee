"""What the analysis of a source file gives. Spans are offsets into the text that was analysed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from kc_core.java.edits import TextEdit as TextEdit
from kc_core.java.errors import CompileError
from kc_core.java.syntax import Span
from kc_core.model.kcs import KnowledgeComponent


class Basis(StrEnum):
    """Why a hint is believed."""

    EXAMPLE = "example"  # the code fails an example on which the class's passing solutions agree
    REFERENCE = "reference"  # the code differs from the instructor's reference solution
    RULE = "rule"  # the pattern is wrong whatever the problem
    LEARNED = "learned"  # the networks suspect it; nothing was run


class State(StrEnum):
    PASSES = "passes"  # every example passed
    FAILS = "fails"  # an example failed
    NOT_RUN = "not run"  # a known problem, on which the code could not be run to a verdict
    NOT_STARTED = "not started"
    UNKNOWN = "unknown"  # not a known problem
    AMBIGUOUS = "ambiguous"  # could be any of `MethodReport.candidates`
    HELPER = "helper"  # judged as part of a method that calls it
    INCOMPLETE = "incomplete"  # half-typed, or would not compile
    SKIPPED = "skipped"  # past a limit


@dataclass(frozen=True)
class Fix:
    title: str
    edits: tuple[TextEdit, ...]  # in source order, never overlapping
    steps_left: int = 0  # further fixes on a path that has been run to a pass; 0 where this one is enough
    elsewhere: tuple[tuple[str, tuple[TextEdit, ...]], ...] = ()  # its edits in the project's other files, by name


@dataclass(frozen=True)
class Hint:
    """Whatever is deeper than the hint depth is already left out, of the message too."""

    span: Span
    message: str  # complete, in a student's words, as plain text
    basis: Basis
    kc: KnowledgeComponent
    key: str  # stays the same while the faulty code does, so that a student can dismiss the hint
    example: str | None = None  # "twice(2) returns 2; expected 4"
    pattern: str | None = None  # Java; short of the depth `fix`, with blanks for the student to fill
    pattern_source: str | None = None  # "vae", "search" or "rule"
    fix: Fix | None = None
    related: tuple[Span, ...] = ()  # the other places that the fault involves
    condition: str | None = None  # "It is wrong whenever n is negative."
    remark: str | None = None  # what is the matter with the place
    values: str | None = None  # what the variables there held on the example
    is_sure: bool = True  # False where the place and the KC are a guess, which the message then does not name

    def moved(self, locate: Callable[[Span], tuple[str, Span]]) -> Hint:
        """With spans in its own file. `locate` gives the file and the span there for a span of the unit."""
        file, span = locate(self.span)
        related = tuple(place for other, place in map(locate, self.related) if other == file)
        if self.fix is None:
            return replace(self, span=span, related=related)
        by_file: dict[str, list[TextEdit]] = {file: []}
        for (other, place), edit in sorted(((locate(edit.span), edit) for edit in self.fix.edits), key=lambda p: p[0]):
            by_file.setdefault(other, []).append(TextEdit(place, edit.text))
        own = tuple(by_file.pop(file))
        fix = replace(self.fix, edits=own, elsewhere=tuple((other, tuple(edits)) for other, edits in by_file.items()))
        return replace(self, span=span, related=related, fix=fix)


@dataclass(frozen=True)
class Note:
    """Softer than a hint: something that may be worth a look, in code that is not known to be wrong."""

    span: Span
    message: str


@dataclass(frozen=True)
class MethodReport:
    """Of a method; or, at the name of a file's class, of the whole program."""

    name: str
    name_span: Span
    span: Span
    state: State
    summary: str  # the problem and state in a few words: "twice: passes all 200 examples"
    problem: str | None = None  # a `Problem.key`
    candidates: tuple[str, ...] = ()  # the keys of the problems whose signature the method could have
    hints: tuple[Hint, ...] = ()
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Analysis:
    """Of one file."""

    methods: tuple[MethodReport, ...]
    errors: tuple[CompileError, ...] = ()

    @property
    def notes(self) -> list[Note]:
        return [note for method in self.methods for note in method.notes]

    @property
    def skipped(self) -> str | None:
        """Why a method was past a limit, if any was."""
        return next((f"{m.name}: {m.summary}" for m in self.methods if m.state is State.SKIPPED), None)

    @property
    def hints(self) -> list[Hint]:
        """The surest first."""
        order = list(Basis)
        return sorted((hint for method in self.methods for hint in method.hints), key=lambda h: order.index(h.basis))

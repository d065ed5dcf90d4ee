"""Results in the style of a compiler's messages. Styles are ANSI codes, which are dropped outside a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import typer

from kc_core.cli.checking.files import CheckedFile
from kc_core.hints.results import Basis, Fix, State
from kc_core.hints.traces import Trace
from kc_core.java.edits import TextEdit, apply
from kc_core.java.positions import Lines
from kc_core.java.syntax import Span
from kc_core.problems.phrases import shortened
from kc_core.terminal import printable

_TRACED_CODE = 56  # characters
_SKIPPED_STEPS = 20  # a smaller gap is only steps with nothing to tell


def text_lines(file: CheckedFile) -> Iterator[str]:
    analysis = file.analysis
    for error in analysis.errors[:1]:  # the others often follow from the first
        yield from _marked(file, error.span, "error", "red", error.sentence)
    for hint in analysis.hints:
        label, colour = ("note", "cyan") if hint.basis is Basis.LEARNED else ("warning", "yellow")
        yield from _marked(file, hint.span, label, colour, hint.message)
        if hint.fix:
            yield from _fix(file, hint.fix)
    for trace in file.traces:
        yield from _trace(file, trace)
    for note in analysis.notes:
        yield _labelled(file, note.span, "note", "cyan", note.message)
    for method in analysis.methods:
        if not (analysis.errors and method.state is State.INCOMPLETE):
            yield printable(f"{file.place(method.name_span)}: ") + typer.style(printable(method.summary), dim=True)
    if not analysis.methods and not file.error:
        yield printable(f"{file.path}: no method to check")


def _labelled(file: CheckedFile, span: Span, label: str, colour: str, message: str) -> str:
    return printable(f"{file.place(span)}: ") + typer.style(f"{label}: ", colour, bold=True) + printable(message)


def _marked(file: CheckedFile, span: Span, label: str, colour: str, message: str) -> Iterator[str]:
    yield _labelled(file, span, label, colour, message)
    line, column = file.lines.position(span.start)
    source = file.lines.text(line)
    start, end = (len(source[:stop].expandtabs(4)) for stop in (column, column + span.end - span.start))
    yield f"{line + 1:5} | {printable(source.expandtabs(4))}"
    yield f"      | {' ' * start}" + typer.style("^" + "~" * (end - start - 1), colour, bold=True)


def _trace(file: CheckedFile, trace: Trace) -> Iterator[str]:
    yield "  the run, step by step:"
    sources = {name: file.sibling(name) for name in {step.file for step in trace.steps}}
    rows = []
    for step in trace.steps:
        source = sources[step.file]
        line, _ = source.position(step.span.start)
        place = f"{source.path.name}:{line}" if len(sources) > 1 else str(line)
        code = " ".join(source.text[slice(*step.span)].split())
        rows.append((place, shortened("  " * step.depth + code, _TRACED_CODE)))
    places, codes = (max((len(row[column]) for row in rows), default=0) for column in (0, 1))
    for (place, code), step, earlier in zip(rows, trace.steps, (None, *trace.steps), strict=False):
        if earlier and step.number - earlier.number > _SKIPPED_STEPS:
            yield f"{'…':>{max(places, 5)}} |"
        yield printable(f"{place:>{max(places, 5)}} | {code:{codes}}  ") + typer.style(printable(step.text), "cyan")


def _fix(file: CheckedFile, fix: Fix) -> Iterator[str]:
    yield f"  fix: {printable(fix.title)}"
    yield from _fixed_lines(file, fix.edits)
    for name, edits in fix.elsewhere:
        yield f"  and in {printable(name)}:"
        yield from _fixed_lines(file.sibling(name), edits)


def _fixed_lines(file: CheckedFile, edits: Sequence[TextEdit]) -> Iterator[str]:
    """The lines that the edits touch as they would read, each stretch under its present line number."""
    lines = file.lines
    stretches: list[list[int]] = []
    for edit in edits:
        first, last = (lines.position(offset)[0] for offset in edit.span)
        if stretches and first <= stretches[-1][1]:
            stretches[-1][1] = last
        else:
            stretches.append([first, last])
    for first, last in stretches:
        span = Span(lines.start(first), lines.start(last) + len(lines.text(last)))
        fixed = Lines(apply(file.text, [edit for edit in edits if span.contains(edit.span)], span))
        for line in range(len(fixed)):
            number = "" if line else first + 1
            yield f"{number:>5} | " + typer.style(printable(fixed.text(line).expandtabs(4)), "green")

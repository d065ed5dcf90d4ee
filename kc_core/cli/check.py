"""kc check: the editor's hints, in a terminal or a CI job."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer

from kc_core.errors import KcError, LimitError
from kc_core.hints.hinter import Hinter
from kc_core.hints.results import Analysis, Basis, Fix, Hint
from kc_core.java.edits import apply
from kc_core.java.positions import Lines
from kc_core.java.syntax import MAX_SOURCE_CHARACTERS, Span
from kc_core.model.folder import course_folder, load_model
from kc_core.model.manifest import Depth
from kc_core.presentation.options import ModelOption
from kc_core.terminal import printable

app = typer.Typer()


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


@dataclass(frozen=True)
class _Checked:
    path: Path
    text: str = ""
    analysis: Analysis = Analysis(())  # noqa: RUF009
    error: str | None = None


@app.command()
def check(
    files: Annotated[list[Path], typer.Argument(help="Java files, or folders of them.", show_default=False)],
    model: ModelOption = None,
    output: Annotated[Format, typer.Option("--format", help="JSON gives every field of every hint.")] = Format.TEXT,
    depth: Annotated[Depth | None, typer.Option(help="Give away less than the model allows.")] = None,
    run: Annotated[bool, typer.Option(help="Run the code on the model's examples.")] = True,
) -> None:
    """Show hints for Java files. Exits with 0 if there are none, 1 if there are, and 2 if a file cannot be checked."""

    @cache
    def hinter(folder: Path | None) -> Hinter:
        return Hinter(load_model(folder), run, depth)

    results = []
    for path in _java_files(files):
        result = _check(path, hinter(model or course_folder(path.absolute().parent)))
        results.append(result)
        if result.error:
            typer.echo(printable(f"kc: {path}: {result.error}"), err=True)
        if output is Format.TEXT:
            _print(result)
    if output is Format.JSON:
        typer.echo(json.dumps([_as_json(result) for result in results], indent=2))
    raise typer.Exit(2 if any(r.error for r in results) else int(any(r.analysis.hints for r in results)))


def _java_files(paths: list[Path]) -> Iterator[Path]:
    for path in paths:
        found = sorted(path.rglob("*.java")) if path.is_dir() else [path]
        if not found:
            raise KcError(f"{path} holds no .java file")
        yield from found


def _check(path: Path, hinter: Hinter) -> _Checked:
    try:
        # Bytes that are not UTF-8 can only be in comments and strings of code that compiles, so they are let through.
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            text = file.read(MAX_SOURCE_CHARACTERS + 1)
        if "\0" in text:
            return _Checked(path, error="this is not UTF-8 text: it is binary, or was saved as UTF-16")
        analysis = hinter.analyse(text)
    except OSError as error:
        return _Checked(path, error=error.strerror)
    except LimitError as error:
        return _Checked(path, error=str(error))
    return _Checked(path, text, analysis, analysis.skipped)


def _print(result: _Checked) -> None:
    lines = Lines(result.text)

    def place(span: Span) -> str:
        line, column = lines.position(span.start)
        return printable(f"{result.path}:{line + 1}:{column + 1}: ")

    for hint in result.analysis.hints:
        label, colour = ("note", "cyan") if hint.basis is Basis.LEARNED else ("warning", "yellow")
        typer.echo(place(hint.span) + typer.style(label + ": ", colour, bold=True) + printable(hint.message))
        line, column = lines.position(hint.span.start)
        source = lines.text(line)
        start, end = (len(source[:stop].expandtabs(4)) for stop in (column, column + hint.span.end - hint.span.start))
        typer.echo(f"{line + 1:5} | {printable(source.expandtabs(4))}")
        typer.echo(f"      | {' ' * start}" + typer.style("^" + "~" * (end - start - 1), colour, bold=True))
        if hint.fix:
            typer.echo(f"  fix: {printable(hint.fix.title)}")
            for number, fixed in _fixed_lines(result.text, lines, hint.fix):
                typer.echo(f"{number:>5} | " + typer.style(printable(fixed.expandtabs(4)), "green"))
    for method in result.analysis.methods:
        typer.echo(place(method.name_span) + typer.style(printable(method.summary), dim=True))
    if not result.analysis.methods and not result.error:
        typer.echo(printable(f"{result.path}: no method to check"))


def _fixed_lines(text: str, lines: Lines, fix: Fix) -> Iterator[tuple[str, str]]:
    """The lines that the fix touches as they would read, each stretch under its present line number."""
    stretches: list[list[int]] = []
    for edit in fix.edits:
        first, last = (lines.position(offset)[0] for offset in edit.span)
        if stretches and first <= stretches[-1][1]:
            stretches[-1][1] = last
        else:
            stretches.append([first, last])
    for first, last in stretches:
        span = Span(lines.start(first), lines.start(last) + len(lines.text(last)))
        fixed = Lines(apply(text, [edit for edit in fix.edits if span.contains(edit.span)], span))
        yield from (("" if line else str(first + 1), fixed.text(line)) for line in range(len(fixed)))


def _as_json(result: _Checked) -> dict[str, Any]:
    lines = Lines(result.text)

    def as_range(span: Span) -> dict[str, Any]:
        ends = zip(("start", "end"), map(lines.position, span), strict=True)
        return {name: {"line": line + 1, "column": column + 1} for name, (line, column) in ends}

    def as_hint(hint: Hint) -> dict[str, Any]:
        edits = [{"range": as_range(edit.span), "text": edit.text} for edit in hint.fix.edits] if hint.fix else []
        return {
            "range": as_range(hint.span),
            "message": hint.message,
            "basis": hint.basis,
            "kc": {"id": hint.kc.id, "name": hint.kc.name},
            "example": hint.example,
            "pattern": hint.pattern,
            "pattern_source": hint.pattern_source,
            "fix": hint.fix and {"title": hint.fix.title, "edits": edits},
            "related": [as_range(span) for span in hint.related],
        }

    methods = [
        {"name": m.name, "range": as_range(m.name_span), "state": m.state, "problem": m.problem, "summary": m.summary}
        for m in result.analysis.methods
    ]
    hints = [as_hint(hint) for hint in result.analysis.hints]
    return {"file": str(result.path), "error": result.error, "methods": methods, "hints": hints}

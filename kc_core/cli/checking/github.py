"""Hints as workflow commands, which GitHub Actions shows as annotations on the student's lines.

Every line is a command. The runner finds `##[` anywhere in a line that is not, so students' text never stands in one.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from kc_core.cli.checking.files import CheckedFile
from kc_core.java.syntax import Span
from kc_core.terminal import printable

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def workflow_commands(file: CheckedFile) -> Iterator[str]:
    analysis = file.analysis
    if file.error:
        yield notice(f"{file.path}: {file.error}")
    for error in analysis.errors[:1]:
        yield _annotation("warning", file, error.span, "Does not compile", error.sentence)
    for hint in analysis.hints:
        message = printable(hint.message) + (f"\nFix: {printable(hint.fix.title)}" if hint.fix else "")
        yield _annotation("warning", file, hint.span, "Hint", message)
    for note in analysis.notes:
        yield _annotation("notice", file, note.span, "Note", printable(note.message))


def notice(message: str) -> str:
    return f"::notice title=kc::{printable(message).translate(_IN_MESSAGE)}"


def _annotation(level: str, file: CheckedFile, span: Span, title: str, message: str) -> str:
    (line, column), (last_line, last_column) = map(file.position, span)
    path = Path(os.path.relpath(file.path, os.environ.get("GITHUB_WORKSPACE"))).as_posix()
    properties: dict[str, object] = {"file": path, "line": line, "endLine": last_line, "title": title}
    if line == last_line:  # columns are refused on more than one line
        properties |= {"col": column, "endColumn": max(column, last_column - 1)}
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return f"::{level} {listed}::{message.translate(_IN_MESSAGE)}"

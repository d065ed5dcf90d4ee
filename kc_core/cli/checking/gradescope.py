"""Hints as one more entry of Gradescope's results.json, which carries no points."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import typer

from kc_core.cli.checking.as_text import text_lines
from kc_core.cli.checking.files import CheckedFile
from kc_core.errors import KcError
from kc_core.files import replace_file

NAME = "Hints (not graded)"
_STYLE = re.compile(r"\x1b\[[\d;]*m")


def write_results(path: Path | None, files: Sequence[CheckedFile]) -> None:
    """To standard output where there is no path. Gradescope requires a score, so new results have 0."""
    results = json.dumps(_with_hints(_read(path) if path and path.exists() else {"score": 0}, files), indent=2)
    if path:
        replace_file(path, results.encode())
    else:
        typer.echo(results)


def _read(path: Path) -> dict[str, Any]:
    try:
        results = json.loads(path.read_bytes())
    except ValueError as error:
        raise KcError(f"{path} is not JSON, so it was left as it is: {error}") from None
    tests = results.get("tests", []) if isinstance(results, dict) else None
    if not isinstance(tests, list) or not all(isinstance(test, dict) for test in tests):
        raise KcError(f"{path} is not a results.json, so it was left as it is")
    if not tests and "score" not in results:
        raise KcError(f"{path} has no score, and adding hints would give it one, so it was left as it is")
    return dict(results)


def _with_hints(results: dict[str, Any], files: Sequence[CheckedFile]) -> dict[str, Any]:
    """A test's output is shown as plain text, and the top-level one is not. It takes the results' own visibility."""
    lines = [_STYLE.sub("", line) for file in files for line in text_lines(file)]
    lines += [f"{file.path}: {file.error}" for file in files if file.error]
    entry: dict[str, Any] = {"name": NAME, "output": "\n".join(lines), "output_format": "text"}
    if "score" not in results:
        entry |= {"score": 0, "max_score": 0}  # without a total, every test must have a score
    return results | {"tests": [*(test for test in results.get("tests", []) if test.get("name") != NAME), entry]}

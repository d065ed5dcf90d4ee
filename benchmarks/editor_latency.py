"""How long kc-lsp takes on whole programs: from opening a project's first file to the diagnostics of its last.

python -m benchmarks.editor_latency [--model FOLDER] [PROJECT ...]

One server gets all the projects in turn. Its start is not counted, but its first use of each problem is.
"""

import asyncio
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.editor import KC_LSP, Editor, launched
from benchmarks.jdk.projects import sources_in
from benchmarks.sample_projects import simulated_projects
from benchmarks.timing import Row, show

SIMULATED = 40


def measure(projects: Sequence[Path] = (), model: Path | None = None) -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        return _rows(projects or simulated_projects(Path(scratch), SIMULATED), model)


def _rows(projects: Sequence[Path], model: Path | None) -> list[Row]:
    async def timings() -> list[tuple[float, bool]]:
        async with launched([*KC_LSP, *(("--model", str(model)) if model else ())]) as editor:
            await editor.open("untitled:start", "class Start {}")
            return [await _opened(editor, project) for project in projects]

    taken = asyncio.run(timings())
    groups = {
        "projects": [seconds for seconds, _ in taken],
        "of them with a diagnostic": [seconds for seconds, has_any in taken if has_any],
    }
    return [
        Row(f"kc-lsp, {len(seconds):,} {name}: p{share}", 1000 * float(np.percentile(seconds, share)), "ms")
        for name, seconds in groups.items()
        for share in (50, 95)
        if seconds
    ]


async def _opened(editor: Editor, project: Path) -> tuple[float, bool]:
    """The seconds, and whether any file got a diagnostic."""
    texts = {(project / name).absolute().as_uri(): text for name, text in sources_in(project).items()}
    if not texts:
        raise SystemExit(f"{project} holds no Java source")
    started = time.perf_counter()
    diagnostics = [await editor.open(uri, text) for uri, text in texts.items()]
    seconds = time.perf_counter() - started
    for uri in texts:
        editor.close(uri)
    return seconds, any(diagnostics)


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("projects", type=Path, nargs="*")
    parser.add_argument("--model", type=Path)
    show(measure(**vars(parser.parse_args())))

"""An open document, and the outcome of checking one version of it."""

import asyncio
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lsprotocol import types

from kc_core.hints.results import Analysis, Hint
from kc_core.hints.traces import Trace
from kc_core.java.positions import Lines
from kc_core.java.syntax import Span
from kc_core.problems.folders import FoundProject, Stamps
from kc_lsp.decisions import Decisions
from kc_lsp.models import LoadedModel, ModelSource
from kc_lsp.ranges import Ranges
from kc_lsp.settings import Settings


@dataclass(frozen=True)
class Checked:
    uri: str
    version: int
    ranges: Ranges
    decisions: Decisions
    analysis: Analysis = field(default_factory=lambda: Analysis(()))
    loaded: LoadedModel | None = None  # None where the document could not be checked,
    trouble: str = ""  # and why
    project: FoundProject | None = None  # None for a file that was never saved
    stamps: Stamps = field(default_factory=dict)  # of the project's files that are not open
    traces: tuple[Trace, ...] = ()

    @cached_property
    def hints(self) -> list[Hint]:
        """Those that the student has not dismissed, the surest first."""
        return [hint for hint in self.analysis.hints if not self.dismissals_of(hint)]

    def key_of(self, hint: Hint) -> str:
        """Names one place, for as long as the code on its line stays the same."""
        return self._keys[hint.span]

    def dismissals_of(self, hint: Hint) -> set[str]:
        """Release 0.1.0 saved the hint's own key, which stands for all such code in the method."""
        return {self.key_of(hint), hint.key} & self.decisions.dismissed

    @cached_property
    def _keys(self) -> dict[Span, str]:
        lines, seen, keys = Lines(self.ranges.text), Counter[str](), {}
        for hint in sorted(self.analysis.hints, key=lambda hint: hint.span):
            code = "".join(lines.text(lines.position(hint.span.start)[0]).split())
            key = f"{hint.key}-{zlib.crc32(code.encode(errors='replace')):08x}"
            seen[key] += 1
            keys[hint.span] = f"{key}-{seen[key]}"
        return keys


@dataclass(eq=False)
class Document:
    uri: str
    path: Path | None  # None for a file that was never saved
    text: str
    version: int
    decisions: Decisions
    settings: Settings | None = None  # None until the editor has been asked
    source: ModelSource | None = None  # of the model last tried
    checked: Checked | None = None  # None whenever it would be stale
    shows_trace: bool = False
    published: types.PublishDiagnosticsParams | None = None
    settled: asyncio.Event = field(default_factory=asyncio.Event)  # set once it is checked or closed

    def outdate(self) -> None:
        self.checked = None
        self.settled.clear()

    def settle(self, checked: Checked | None) -> None:
        self.checked = checked
        self.settled.set()

    async def current(self, patience: float | None) -> Checked | None:
        """The outcome for the text as it stands, if that comes within `patience` seconds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await self.settled.wait()
        return self.checked

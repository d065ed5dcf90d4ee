"""An open document, and the outcome of checking one version of it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lsprotocol import types

from kc_core.hints.results import Analysis, Hint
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

    @cached_property
    def hints(self) -> list[Hint]:
        """Those that the student has not dismissed, the surest first."""
        return [hint for hint in self.analysis.hints if hint.key not in self.decisions.dismissed]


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

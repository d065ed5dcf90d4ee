"""An editor that talks to a language server over its standard input and output."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import count

import psutil
from lsprotocol import types
from pygls.lsp.client import LanguageClient

KC_LSP = ("-m", "kc_lsp")
_PATIENCE_SECONDS = 60


class Editor(LanguageClient):
    def __init__(self) -> None:
        super().__init__("benchmark", "0")
        self._published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()
        self._versions = count(1)
        self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self._published.put_nowait(params))
        self.feature(types.WINDOW_SHOW_MESSAGE)(lambda params: print(ascii(params.message), file=sys.stderr))

    async def open(self, uri: str, text: str) -> Sequence[types.Diagnostic]:
        item = types.TextDocumentItem(uri, "java", next(self._versions), text)
        self.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self._diagnostics(item.version)

    async def edit(self, uri: str, text: str, failing: bool) -> float:
        """Seconds to the diagnostics. The edit is saved, which skips the wait for typing to pause."""
        started = time.perf_counter()
        document = types.VersionedTextDocumentIdentifier(version=next(self._versions), uri=uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        self.text_document_did_save(types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(uri)))
        assert bool(await self._diagnostics(document.version)) == failing
        return time.perf_counter() - started

    def close(self, uri: str) -> None:
        self.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))

    @property
    def process(self) -> psutil.Process:
        assert self._server
        return psutil.Process(self._server.pid)

    async def _diagnostics(self, version: int) -> Sequence[types.Diagnostic]:
        """No two documents share a version."""
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while (published := await self._published.get()).version != version:
                pass
        return published.diagnostics


@asynccontextmanager
async def launched(server: Sequence[str]) -> AsyncIterator[Editor]:
    editor = Editor()
    await editor.start_io(sys.executable, *server)
    await editor.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    editor.initialized(types.InitializedParams())
    try:
        yield editor
    finally:
        await editor.shutdown_async(None)
        editor.exit(None)
        await editor.stop()  # type: ignore[no-untyped-call]

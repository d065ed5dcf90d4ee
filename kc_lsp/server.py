"""The server's state: open documents, their settings and models, and the checks that keep them current."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from importlib.metadata import version
from pathlib import Path
from threading import Event
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.uris import to_fs_path

from kc_core.hints.results import State
from kc_core.problems.folders import absolute, stamps
from kc_lsp.checks import Request, check
from kc_lsp.decisions import Decisions, load_decisions, save_decisions
from kc_lsp.diagnostics import diagnostics, status
from kc_lsp.documents import Checked, Document
from kc_lsp.markup import without_links
from kc_lsp.models import ModelSource, find_model
from kc_lsp.ranges import Ranges
from kc_lsp.scheduler import Scheduler
from kc_lsp.settings import SECTION, Settings, read_settings

POLL_SECONDS = 1  # not every editor can watch files, least of all outside its workspace
SETTINGS_PATIENCE_SECONDS = 2

logger = logging.getLogger(__name__)


class _Protocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls leaves a malformed request unanswered, and its editor waiting."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    def handle_message(self, message: Any) -> None:
        """pygls keeps a finished future for every notification, which adds up over a day of typing."""
        super().handle_message(message)
        for key in [key for key, future in self._request_futures.items() if future.done()]:
            del self._request_futures[key]


class KcServer(LanguageServer):
    def __init__(self, model: Path | None, run: bool) -> None:
        super().__init__("kc-lsp", version("kc-patterns"), types.TextDocumentSyncKind.Full, protocol_cls=_Protocol)
        self.documents: dict[str, Document] = {}
        self.scheduler = Scheduler(self._check)
        self.sent_settings: object = None  # what the editor gave without being asked
        self.was_shut_down = False
        self._model_option = model
        self._run = run
        self._analysis_thread = ThreadPoolExecutor(1)
        self._had_traces = False
        self._told: set[str] = set()
        self._disk_watcher: asyncio.Task[None] | None = None

    def open(self, item: types.TextDocumentItem) -> None:
        self._forget(item.uri)
        path = _path_of(item.uri)
        document = Document(item.uri, path, item.text, item.version, load_decisions(path) if path else Decisions())
        self.documents[item.uri] = document
        self.scheduler.request(document)
        self._disk_watcher = self._disk_watcher or asyncio.create_task(self._watch_disk())

    def close(self, uri: str) -> None:
        neighbours = self._neighbours(self.documents[uri]) if uri in self.documents else []
        self._forget(uri)
        for other in neighbours:  # what was not saved is gone
            self.scheduler.request_later(other)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def reconsider_settings(self) -> None:
        for document in self.documents.values():
            document.settings = None
            self.scheduler.request(document)

    def apply_decisions(self, document: Document) -> None:
        if document.path:
            save_decisions(document.path, document.decisions)
        neighbours = self._neighbours(document)
        self.scheduler.request(document)
        for other in neighbours:
            self.scheduler.request_later(other)

    def supports(self, capability: str) -> Any:
        """The editor's value for a dotted capability, or None."""
        value: object = self.client_capabilities
        for name in capability.split("."):
            value = value.get(name) if isinstance(value, dict) else getattr(value, name, None)
        return value

    def tell_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            logger.warning("%s", message)
            self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, without_links(message)))

    def report_server_error(self, error: Exception, source: object) -> None:
        """A student can do nothing about a protocol error, so it goes to the log alone."""
        logger.error("%s", error, exc_info=error)

    def _forget(self, uri: str) -> None:
        if document := self.documents.pop(uri, None):
            self.scheduler.cancel(document)
            document.settle(None)

    async def _check(self, document: Document, interrupt: Event) -> None:
        settings = document.settings or await self._ask_settings(document)
        if interrupt.is_set():
            return
        document.settings = settings
        document.source = source = self._find_model(document, settings)
        ranges = Ranges(document.text, self.workspace.position_encoding or "utf-16")
        blank = Checked(document.uri, document.version, ranges, deepcopy(document.decisions))
        texts = {each.path: each.text for each in self.documents.values() if each.path}
        request = Request(blank, document.path, texts, source, settings.depth, self._run, document.shows_trace)
        loop = asyncio.get_running_loop()
        checked = await loop.run_in_executor(self._analysis_thread, check, request, interrupt.is_set)
        if not interrupt.is_set():
            document.settle(checked)
            self._forget_outdated_dismissals(document, checked)
            self._publish(document, checked, settings)
            for other in self._neighbours(document):
                seen = other.checked.project.texts if other.checked and other.checked.project else {}
                if document.path and seen.get(document.path) != document.text:
                    self.scheduler.request_later(other)

    def _neighbours(self, document: Document) -> list[Document]:
        """The other open files whose project holds this one, or that this one's project holds."""

        def holds(one: Document, other: Document) -> bool:
            return bool(one.checked and one.checked.project and other.path in one.checked.project.texts)

        others = (other for other in self.documents.values() if other is not document)
        return [other for other in others if holds(other, document) or holds(document, other)]

    def _forget_outdated_dismissals(self, document: Document, checked: Checked) -> None:
        """Only once the file has been checked in full: a half-typed line hides hints that will be back."""
        if not checked.loaded or any(method.state is State.INCOMPLETE for method in checked.analysis.methods):
            return
        current = {key for hint in checked.analysis.hints for key in checked.dismissals_of(hint)}
        if outdated := checked.decisions.dismissed - current:
            document.decisions.dismissed -= outdated
            if document.path:
                save_decisions(document.path, document.decisions)

    def _publish(self, document: Document, checked: Checked, settings: Settings) -> None:
        skipped = [f"{m.name} was {m.summary}." for m in checked.analysis.methods if m.state is State.SKIPPED]
        for message in filter(None, [*settings.complaints, checked.trouble, *skipped[:1]]):
            self.tell_once(message)
        before, document.published = document.published, diagnostics(checked)
        if document.published != before:
            self.text_document_publish_diagnostics(document.published)
        # After an edit, editors ask for lenses by themselves.
        if before and before.version == checked.version and self.supports("workspace.code_lens.refresh_support"):
            self.workspace_code_lens_refresh(None)
        if (checked.traces or self._had_traces) and self.supports("workspace.inlay_hint.refresh_support"):
            self.workspace_inlay_hint_refresh(None)
        self._had_traces = any(each.checked and each.checked.traces for each in self.documents.values())
        if self.supports("experimental.kcStatus"):
            self.protocol.notify("kc/status", status(checked))

    async def _ask_settings(self, document: Document) -> Settings:
        section = None
        if self.supports("workspace.configuration"):
            question = types.ConfigurationParams([types.ConfigurationItem(document.uri, SECTION)])
            try:
                async with asyncio.timeout(SETTINGS_PATIENCE_SECONDS):
                    [section] = await self.workspace_configuration_async(question)
            except (JsonRpcException, TimeoutError, TypeError, ValueError) as error:
                logger.warning("The editor did not give its settings: %r", error)
        return read_settings(section or self.sent_settings)

    def _find_model(self, document: Document, settings: Settings) -> ModelSource:
        uris = [folder.uri for folder in self.workspace.folders.values()] or [self.workspace.root_uri or ""]
        folders = [folder for folder in map(_path_of, uris) if folder]
        if document.path:
            folders = [folder for folder in document.path.parents if folder in folders]
        return find_model(self._model_option, settings.model, document.path, next(iter(folders), None))

    async def _watch_disk(self) -> None:
        """A changed model is taken up once two looks agree, so that one still being copied raises no alarm."""
        earlier: dict[Document, ModelSource] = {}
        while True:
            await asyncio.sleep(POLL_SECONDS)
            now = {d: self._find_model(d, d.settings) for d in self.documents.values() if d.settings and d.checked}
            for document, source in now.items():
                if source != document.source and source == earlier.get(document):
                    self.scheduler.request(document)
                elif document.checked and stamps(document.checked.stamps) != document.checked.stamps:
                    self.scheduler.request_later(document)
            earlier = now


def _path_of(uri: str) -> Path | None:
    path = to_fs_path(uri)
    return absolute(Path(path)) if path else None

"""The server's state: open documents, their settings and models, and the checks that keep them current."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from threading import Event
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.uris import to_fs_path

from kc_core.errors import KcError, LimitError
from kc_core.hints.hinter import Abandoned
from kc_core.hints.results import State
from kc_lsp.decisions import Decisions, load_decisions, save_decisions
from kc_lsp.diagnostics import diagnostics, status
from kc_lsp.documents import Checked, Document
from kc_lsp.markup import without_links
from kc_lsp.models import ModelSource, find_model, load
from kc_lsp.ranges import Ranges
from kc_lsp.scheduler import Scheduler
from kc_lsp.settings import SECTION, Settings, read_settings

MODEL_POLL_SECONDS = 1  # not every editor can watch files, least of all outside its workspace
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
        self._told: set[str] = set()
        self._model_watcher: asyncio.Task[None] | None = None

    def open(self, item: types.TextDocumentItem) -> None:
        self._forget(item.uri)
        path = _path_of(item.uri)
        document = Document(item.uri, path, item.text, item.version, load_decisions(path) if path else Decisions())
        self.documents[item.uri] = document
        self.scheduler.request(document)
        self._model_watcher = self._model_watcher or asyncio.create_task(self._watch_models())

    def close(self, uri: str) -> None:
        self._forget(uri)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def reconsider_settings(self) -> None:
        for document in self.documents.values():
            document.settings = None
            self.scheduler.request(document)

    def apply_decisions(self, document: Document) -> None:
        if document.path:
            save_decisions(document.path, document.decisions)
        self.scheduler.request(document)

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
        checked = await asyncio.get_running_loop().run_in_executor(
            self._analysis_thread, self._analyse, blank, source, settings, interrupt
        )
        if not interrupt.is_set():
            document.settle(checked)
            self._publish(document, checked, settings)

    def _analyse(self, blank: Checked, source: ModelSource, settings: Settings, interrupt: Event) -> Checked:
        """Runs in the analysis thread, so it touches no document."""
        try:
            loaded = load(source, settings.depth, self._run)
            analysis = loaded.hinter.analyse(blank.ranges.text, blank.decisions.problems, interrupt.is_set)
            return replace(blank, analysis=analysis, loaded=loaded)
        except Abandoned:
            return blank
        except LimitError as error:
            return replace(blank, trouble=f"This file was skipped: {error}.")
        except KcError as error:
            return replace(blank, trouble=f"No hints can be given: {error}.")
        except Exception:
            logger.exception("Could not check %s", blank.uri)
            return replace(blank, trouble="A fault in kc-lsp, not in your code, stopped the hints. Its log has more.")

    def _publish(self, document: Document, checked: Checked, settings: Settings) -> None:
        skipped = [
            f"The method {m.name} was {m.summary}." for m in checked.analysis.methods if m.state is State.SKIPPED
        ]
        for message in filter(None, [*settings.complaints, checked.trouble, *skipped[:1]]):
            self.tell_once(message)
        before, document.published = document.published, diagnostics(checked)
        if document.published != before:
            self.text_document_publish_diagnostics(document.published)
        # After an edit, editors ask for lenses by themselves.
        if before and before.version == checked.version and self.supports("workspace.code_lens.refresh_support"):
            self.workspace_code_lens_refresh(None)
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

    async def _watch_models(self) -> None:
        """A changed model is taken up once two looks agree, so that one still being copied raises no alarm."""
        earlier: dict[Document, ModelSource] = {}
        while True:
            await asyncio.sleep(MODEL_POLL_SECONDS)
            now = {d: self._find_model(d, d.settings) for d in self.documents.values() if d.settings and d.checked}
            for document, source in now.items():
                if source != document.source and source == earlier.get(document):
                    self.scheduler.request(document)
            earlier = now


def _path_of(uri: str) -> Path | None:
    path = to_fs_path(uri)
    return Path(path) if path else None

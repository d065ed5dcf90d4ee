"""Connects each protocol message to the code that answers it."""

from collections.abc import Callable
from pathlib import Path

from lsprotocol import types

from kc_lsp import actions, commands
from kc_lsp.documents import Checked
from kc_lsp.hover import hover
from kc_lsp.inlays import inlay_hints
from kc_lsp.lenses import lenses
from kc_lsp.server import KcServer
from kc_lsp.settings import section_of

DEBOUNCE_SECONDS = 0.25
PATIENCE_SECONDS = 0.4  # how long a hover or a menu of fixes waits for a check that is under way


def build_server(model: Path | None, run: bool) -> KcServer:
    server = KcServer(model, run)
    handlers: dict[str, Callable[..., object]] = {
        types.INITIALIZE: _initialize,
        types.SHUTDOWN: _shutdown,
        types.WORKSPACE_DID_CHANGE_CONFIGURATION: _change_settings,
        types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: _change_folders,
        types.TEXT_DOCUMENT_DID_OPEN: _open,
        types.TEXT_DOCUMENT_DID_CHANGE: _change,
        types.TEXT_DOCUMENT_DID_SAVE: _save,
        types.TEXT_DOCUMENT_DID_CLOSE: _close,
        types.TEXT_DOCUMENT_HOVER: _hover,
        types.TEXT_DOCUMENT_CODE_LENS: _lenses,
        types.TEXT_DOCUMENT_INLAY_HINT: _inlay_hints,
    }
    for method, handler in handlers.items():
        server.feature(method)(handler)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))(_actions)
    for name, command in commands.HANDLERS.items():
        server.command(name)(command)
    return server


def _initialize(ls: KcServer, params: types.InitializeParams) -> None:
    ls.sent_settings = section_of(params.initialization_options)


def _shutdown(ls: KcServer, _: None) -> None:
    ls.was_shut_down = True
    for document in ls.documents.values():
        ls.scheduler.cancel(document)


def _change_settings(ls: KcServer, params: types.DidChangeConfigurationParams) -> None:
    if (section := section_of(params.settings)) is not None:
        ls.sent_settings = section
    ls.reconsider_settings()


def _change_folders(ls: KcServer, _: types.DidChangeWorkspaceFoldersParams) -> None:
    ls.reconsider_settings()


def _open(ls: KcServer, params: types.DidOpenTextDocumentParams) -> None:
    ls.open(params.text_document)


def _change(ls: KcServer, params: types.DidChangeTextDocumentParams) -> None:
    if document := ls.documents.get(params.text_document.uri):
        document.text = ls.workspace.get_text_document(document.uri).source
        document.version = params.text_document.version
        ls.scheduler.request(document, DEBOUNCE_SECONDS)


def _save(ls: KcServer, params: types.DidSaveTextDocumentParams) -> None:
    if document := ls.documents.get(params.text_document.uri):
        ls.scheduler.hurry(document)


def _close(ls: KcServer, params: types.DidCloseTextDocumentParams) -> None:
    ls.close(params.text_document.uri)


async def _hover(ls: KcServer, params: types.HoverParams) -> types.Hover | None:
    checked = await _current(ls, params.text_document, PATIENCE_SECONDS)
    markdown = types.MarkupKind.Markdown in (ls.supports("text_document.hover.content_format") or ())
    return hover(checked, params.position, markdown) if checked else None


async def _lenses(ls: KcServer, params: types.CodeLensParams) -> list[types.CodeLens]:
    checked = await _current(ls, params.text_document, None)  # the editor keeps its old lenses meanwhile
    return lenses(checked) if checked else []


async def _actions(ls: KcServer, params: types.CodeActionParams) -> list[types.CodeAction]:
    checked = await _current(ls, params.text_document, PATIENCE_SECONDS)
    versions = {each.path: (each.uri, each.version) for each in ls.documents.values()}
    is_versioned = ls.supports("workspace.workspace_edit.document_changes")
    return actions.code_actions(checked, params, versions if is_versioned else None) if checked else []


async def _inlay_hints(ls: KcServer, params: types.InlayHintParams) -> list[types.InlayHint]:
    await _current(ls, params.text_document, None)
    document = ls.documents.get(params.text_document.uri)
    return inlay_hints(document, ls.documents.values()) if document else []


async def _current(ls: KcServer, named: types.TextDocumentIdentifier, patience: float | None) -> Checked | None:
    document = ls.documents.get(named.uri)
    return await document.current(patience) if document else None

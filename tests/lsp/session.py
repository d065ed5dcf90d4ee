"""A pytest-lsp client as a small editor, which counts positions without the server's code."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count

from lsprotocol import converters, types
from pygls.protocol import default_converter
from pytest_lsp import LanguageClient
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

from kc_core.model.folder import load_model, save_model

HANG_SECONDS = 60
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def capabilities(encoding="utf-16", configuration=True, markup="markdown"):
    described = {
        "general": {"positionEncodings": [encoding]},
        "workspace": {
            "configuration": configuration,
            "workspaceFolders": True,
            "codeLens": {"refreshSupport": True},
            "workspaceEdit": {"documentChanges": configuration},
        },
        "textDocument": {"hover": {"contentFormat": [markup]}},
        "experimental": {"kcStatus": True},
    }
    return converters.get_converter().structure(described, types.ClientCapabilities)


def converter():
    """lsprotocol's own takes a code action that carries a command for a bare command."""
    made = default_converter()
    made.register_structure_hook(
        types.Command | types.CodeAction, lambda data, _: made.structure(data, types.CodeAction)
    )
    return made


def copy_model(folder, depth):
    save_model(load_model().updated(depth=depth), folder)
    return folder


@asynccontextmanager
async def start(home, *arguments, module="kc_lsp", folders=(), options=None, **abilities):
    session = Session(home, abilities.get("encoding", "utf-16"))
    environment = os.environ | dict.fromkeys(("XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(home / "state"))
    await session.client.start_io(sys.executable, "-m", module, *map(str, arguments), env=environment)
    try:
        await session.client.initialize_session(
            types.InitializeParams(
                capabilities(**abilities),
                initialization_options=options,
                workspace_folders=[types.WorkspaceFolder(folder.as_uri(), folder.name) for folder in folders],
            )
        )
        yield session
    finally:
        await asyncio.wait_for(session.client.shutdown_session(), HANG_SECONDS)
        await session.client.stop()
    assert session.client._server.returncode == 0


class Session:
    def __init__(self, home, encoding):
        self.home = home
        self.encoding = encoding
        self.files = {}
        self.statuses = {}
        self.questions = []
        self.answer = None  # the title that the student picks
        self.lens_refreshes = 0
        self._numbers = count()
        self.client = LanguageClient(converter_factory=converter)
        register_lsp_features(
            self.client,
            DEFAULT_CLIENT_FEATURES
            | {
                types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: lambda params: self.files[params.uri].inbox.put_nowait(params),
                types.WINDOW_SHOW_MESSAGE_REQUEST: lambda params: self._answer(params),
                types.WORKSPACE_CODE_LENS_REFRESH: lambda params: self._refresh(),
                "kc/status": lambda params: self.statuses.update({params.uri: params}),
            },
        )

    @property
    def messages(self):
        return [message.message for message in self.client.messages]

    def open_without_waiting(self, text, uri=None):
        uri = uri or (self.home / f"Homework{next(self._numbers)}.java").as_uri()
        file = self.files[uri] = File(self, uri, text, asyncio.Queue())
        self.client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "java", 1, text))
        )
        return file

    async def open(self, text, uri=None):
        file = self.open_without_waiting(text, uri)
        await file.published()
        return file

    def configure(self, file, **settings):
        self.client.set_configuration(settings, section="kc", scope_uri=file.uri)
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))

    async def execute(self, command, *arguments):
        if isinstance(command, types.Command):
            command, arguments = command.command, command.arguments
        await self.client.workspace_execute_command_async(types.ExecuteCommandParams(command, list(arguments)))

    def _answer(self, question):
        self.questions.append(question)
        return next((action for action in question.actions if action.title == self.answer), None)

    def _refresh(self):
        self.lens_refreshes += 1


@dataclass
class File:
    session: Session
    uri: str
    text: str
    inbox: asyncio.Queue
    version: int = 1
    diagnostics: tuple = ()

    @property
    def named(self):
        return types.TextDocumentIdentifier(self.uri)

    async def published(self):
        """The next diagnostics, which must be for the text as it stands."""
        params = await asyncio.wait_for(self.inbox.get(), HANG_SECONDS)
        assert params.version == self.version
        self.diagnostics = list(params.diagnostics)
        return self.diagnostics

    def type(self, text):
        self.text, self.version = text, self.version + 1
        document = types.VersionedTextDocumentIdentifier(version=self.version, uri=self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.session.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def save(self):
        self.session.client.text_document_did_save(types.DidSaveTextDocumentParams(self.named))

    async def edit(self, text):
        self.type(text)
        self.save()
        return await self.published()

    async def close(self):
        self.session.client.text_document_did_close(types.DidCloseTextDocumentParams(self.named))
        self.version = None
        return await self.published()

    async def hover(self, position):
        return await self.session.client.text_document_hover_async(types.HoverParams(self.named, position))

    async def lenses(self):
        return await self.session.client.text_document_code_lens_async(types.CodeLensParams(self.named))

    async def lens_titles(self):
        return [lens.command.title for lens in await self.lenses()]

    async def actions(self, place, diagnostics=(), only=None):
        params = types.CodeActionParams(self.named, place, types.CodeActionContext(list(diagnostics), only))
        return list(await self.session.client.text_document_code_action_async(params))

    async def fixed(self, diagnostic):
        """The text after the diagnostic's preferred fix, or None where it has none."""
        fixes = [action.edit for action in await self.actions(diagnostic.range, [diagnostic]) if action.is_preferred]
        if not fixes:
            return None
        [fix] = fixes
        text = self.text
        for edit in reversed(fix.changes[self.uri] if fix.changes else fix.document_changes[0].edits):
            text = text[: self.offset(edit.range.start)] + edit.new_text + text[self.offset(edit.range.end) :]
        return text

    def position(self, offset):
        codec, unit = UNITS[self.session.encoding]
        lines = re.split("\r\n|\r|\n", self.text[:offset])
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec, "surrogatepass")) // unit)

    def at(self, part):
        return self.position(self.text.index(part))

    def offset(self, position):
        """Fails for a position outside the document or inside a character."""
        codec, unit = UNITS[self.session.encoding]
        parts = re.split("(\r\n|\r|\n)", self.text)
        line = parts[2 * position.line].encode(codec, "surrogatepass")
        assert position.character * unit <= len(line)
        before = line[: position.character * unit].decode(codec, "surrogatepass")
        return sum(map(len, parts[: 2 * position.line])) + len(before)

    def covered(self, place):
        start, end = self.offset(place.start), self.offset(place.end)
        assert start <= end
        return self.text[start:end]

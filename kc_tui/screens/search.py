"""Finds a student or a KC as its name is typed."""

import unicodedata
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input

from kc_core.exports.records import natural
from kc_tui.classroom import Classroom
from kc_tui.panels.rows import Rows
from kc_tui.screens.dialogs import CLOSE
from kc_tui.screens.page import OpenKc, OpenStudent
from kc_tui.text import MUTED, column, text


class _Entry(NamedTuple):
    name: str
    target: int | str  # a KC's id or a student
    searched: str


class _Results(Rows[_Entry], can_focus=False):
    EMPTY = "No student or KC has that name."

    def describe(self, item: _Entry, width: int) -> Content:
        return text(column(("KC" if isinstance(item.target, int) else "Student", MUTED), 9), item.name)


class SearchScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [CLOSE, Binding("down", "move(1)"), Binding("up", "move(-1)")]

    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        analysis = classroom.analysis
        students = [_Entry(name := classroom.name_of(one), one, _folded(name)) for one in analysis.students]
        kcs = [_Entry(name := f"{kc} {classroom.kc_names[kc]}", kc, _folded(name)) for kc in analysis.kcs]
        self._entries = sorted(students, key=lambda entry: natural(entry.name)) + kcs

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title, dialog.border_subtitle = "Search", "Enter opens · Esc cancels"
            yield Input(placeholder="A student or a KC", compact=True)
            yield _Results()

    def on_mount(self) -> None:
        self.query_one(_Results).show(self._entries)

    def on_input_changed(self, event: Input.Changed) -> None:
        words = _folded(event.value).split()
        found = [entry for entry in self._entries if all(word in entry.searched for word in words)]
        self.query_one(_Results).show(found, 0)

    def on_input_submitted(self) -> None:
        self.on_chosen()

    def on_chosen(self) -> None:
        if entry := self.query_one(_Results).item:
            self.dismiss()
            self.app.post_message(OpenKc(entry.target) if isinstance(entry.target, int) else OpenStudent(entry.target))

    def action_move(self, step: int) -> None:
        self.query_one(_Results).action_move(step)


def _folded(name: str) -> str:
    """Without case or accents, so that 'nunez' finds 'Núñez'."""
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))

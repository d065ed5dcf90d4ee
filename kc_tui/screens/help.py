"""Pages to read: the keys with the meaning of mastery, and the notes on the open export."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from kc_core.mastery.measure import DEFINITION
from kc_core.presentation.cells import MEANINGS
from kc_core.presentation.legend import CATEGORIES, remarks
from kc_tui.classroom import Classroom
from kc_tui.text import Part, column, lines, text

_KEYS = {
    "Everywhere": {
        "Tab, arrows": "move between panels and within one",
        "Enter, Esc": "open, go back; a click selects and a second click opens",
        "/": "find a student or a KC",
        "n": "hide names, in code too, for the projector",
        "l": "light or dark",
        "i": "how the export was read, and what was not counted",
        "q": "quit",
    },
    "Class": {
        "k, Esc": "down from a topic to its KCs and to one KC; up again",
        "s": "sort by need, by the cursor's column or by name",
        "a, c, p": "show one assignment; show one section; set the pass mark",
        "x": "the attempts that the export fails and the examples pass",
        "t": "train on problems that the model does not know",
    },
    "Student": {"k": "open the selected KC", "c": "the other chart, in a narrow terminal"},
    "Submission": {
        "←, →": "the student's previous and next attempt at the problem",
        "d": "the difference from the previous attempt",
        "m, s, k": "the next submission with this mistake; the student; the KC",
    },
    "KC": {"e, t, m, h": "edit its name; put it in another topic; merge it; hide it"},
}


class ReadingScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,q,i,question_mark", "dismiss", "Close")]

    def __init__(self, title: str, body: Content) -> None:
        super().__init__()
        self._heading = title
        self._body = body

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog reading") as dialog:
            dialog.border_title, dialog.border_subtitle = self._heading, "↑ ↓ scroll · Esc closes"
            yield Static(self._body)


def help_screen() -> ReadingScreen:
    parts: list[Part] = [("Mastery, as you would tell a student", "bold"), DEFINITION]
    parts += [text(column((level, "bold"), 18), meaning) for level, meaning in MEANINGS.items()]
    for place, keys in _KEYS.items():
        parts += ["", (place, "bold")]
        parts += [text(column((key, "$primary"), 13), meaning) for key, meaning in keys.items()]
    parts += ["", ("Learning curves", "bold"), *(f"{name}: {meaning}" for name, meaning in CATEGORIES.items())]
    return ReadingScreen("Help", lines(*parts))


def notes_screen(classroom: Classroom) -> ReadingScreen:
    sentences = [*remarks(classroom.analysis), f"The model is {classroom.request.model or 'the shipped one'}."]
    return ReadingScreen("Notes on this export", Content("\n\n").join(map(text, sentences)))

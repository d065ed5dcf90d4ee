"""What the screens about a class have in common, and the messages that lead from one to another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

from kc_core.mastery.results import Mistake, Occurrence
from kc_core.presentation.cells import Column
from kc_tui.classroom import Classroom, Request
from kc_tui.panels.keys import Keys
from kc_tui.text import Part, text

WIDE = 120  # columns


@dataclass
class OpenStudent(Message):
    student: str
    column: Column = None


@dataclass
class OpenKc(Message):
    kc: int


@dataclass
class OpenSubmission(Message):
    student: str
    position: int  # in the student's attempts
    alike: Sequence[tuple[str, int]] = ()  # the students and positions of the submissions with the same finding

    @staticmethod
    def of(mistake: Mistake, occurrence: Occurrence) -> "OpenSubmission":
        alike = [(one.student, one.attempt) for one in mistake.occurrences]
        return OpenSubmission(occurrence.student, occurrence.attempt, alike)


@dataclass
class Reopen(Message):
    request: Request


class Page(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,backspace", "back", "Back")]

    def __init__(self, classroom: Classroom) -> None:
        # With the width's class from the start, the screen is laid out once and not twice.
        super().__init__(classes="-wide" if self.app.size.width >= WIDE else "-narrow")
        self.classroom = classroom
        self._drawn_for: object = None
        self._heading: tuple[str, tuple[Part, ...]] = "", ()

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield from self.compose_body()
        yield Keys()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def draw(self) -> None:
        """Fill the panels from the classroom as it is now."""
        raise NotImplementedError

    def redraw(self) -> None:
        self._drawn_for = self._view()
        self.draw()

    def on_mount(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        if self.is_mounted and self._drawn_for != self._view():
            self.redraw()
        elif self.is_mounted and self.classroom.checking is not None:
            self.draw_progress()

    def _view(self) -> object:
        """What can change while this screen is covered."""
        return self.classroom.hide_names, self.classroom.checking is None, tuple(self.classroom.kc_names.values())

    def draw_progress(self) -> None:
        kind, parts = self._heading
        self.set_title(kind, *parts)

    def set_title(self, kind: str, *parts: Part) -> None:
        """The badges come first, where a narrow terminal cannot cut them off."""
        self._heading = kind, parts
        badges = {
            "SIMULATED": self.classroom.whole.export.simulated,
            "NAMES HIDDEN": self.classroom.hide_names,
            f"CHECKING {self.classroom.checking}%": self.classroom.checking is not None,
        }
        shown = [text((f" {badge} ", "bold $background on $warning"), " ") for badge, on in badges.items() if on]
        scope = [text(" · ", f"assignment {self.classroom.assignment}")] if self.classroom.assignment else []
        title = text((f" {kind} ", "bold $background on $primary"), " ", *shown, *parts, *scope)
        self.query_one("#title", Static).update(title, layout=False)

    def action_back(self) -> None:
        self.app.pop_screen()

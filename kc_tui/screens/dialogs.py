"""Small questions: one of a few choices, or a line of text."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from kc_core.errors import KcError
from kc_tui.panels.rows import Rows
from kc_tui.text import text

CLOSE = Binding("escape", "dismiss", "Close")


class _Choices(Rows[str]):
    def describe(self, item: str, width: int) -> Content:
        return text(item)


class ChoiceDialog(ModalScreen[int]):
    """Its result is the position of the choice, or None."""

    BINDINGS: ClassVar[list[BindingType]] = [CLOSE]

    def __init__(self, question: str, choices: Sequence[str]) -> None:
        super().__init__()
        self._question = question
        self._choices = choices

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_subtitle = "Enter chooses · Esc cancels"
            yield Static(text(self._question), classes="question")
            yield _Choices()

    def on_mount(self) -> None:
        choices = self.query_one(_Choices)
        choices.styles.height = min(len(self._choices), 12)
        choices.show(self._choices)

    def on_chosen(self) -> None:
        self.dismiss(self.query_one(_Choices).cursor)


class TextDialog(ModalScreen[str]):
    """Stays open, with the reason, for as long as `accept` raises KcError. Its result is the answer, or None."""

    BINDINGS: ClassVar[list[BindingType]] = [CLOSE]

    def __init__(self, question: str, value: str, accept: Callable[[str], object]) -> None:
        super().__init__()
        self._question = question
        self._value = value
        self._accept = accept

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_subtitle = "Enter accepts · Esc cancels"
            yield Static(text(self._question), classes="question")
            yield Input(self._value, compact=True)
            yield Static(id="refusal")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self._accept(event.value)
        except KcError as error:
            self.query_one("#refusal", Static).update(text(str(error)))
        else:
            self.dismiss(event.value)

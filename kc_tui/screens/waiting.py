"""Shown while the export is read and analysed, and over everything while names are being hidden."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

from kc_tui.panels.progress import progress_line


class WaitingScreen(Screen[None]):
    @dataclass
    class Reported(Message, bubble=False):
        stage: str
        done: int
        total: int

    def __init__(self, stage: str = "") -> None:
        super().__init__()
        self._stage = stage

    def compose(self) -> ComposeResult:
        yield Static(self._stage, id="progress")

    def report(self, stage: str, done: int, total: int) -> None:
        """Safe to call from any thread."""
        self.post_message(self.Reported(stage, done, total))

    def on_waiting_screen_reported(self, message: Reported) -> None:
        self.query_one(Static).update(progress_line(message.stage, message.done, message.total), layout=False)

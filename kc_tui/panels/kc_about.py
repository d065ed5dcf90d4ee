"""What a KC is: its description, its patterns as Java, and the problems that exercise it."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from kc_core.java.patterns import readable
from kc_tui.classroom import Classroom
from kc_tui.panels.java import highlighted
from kc_tui.text import MUTED, Part, lines, text

_PATTERNS_SHOWN = 6


class KcAbout(VerticalScroll):
    BORDER_TITLE = "Patterns and problems"

    def compose(self) -> ComposeResult:
        yield Static()

    def draw(self, classroom: Classroom, kc: int) -> None:
        component, summary = classroom.model.kcs.get(kc), classroom.analysis.kcs.get(kc)
        parts: list[Part] = [component.description] if component.description else []
        patterns = list(dict.fromkeys(map(readable, component.patterns)))[:_PATTERNS_SHOWN]
        parts += [text(("• ", MUTED), highlighted(pattern)) for pattern in patterns]
        if problems := [classroom.title_of(label) for label in summary.problems] if summary else []:
            parts.append(text(("Problems: ", MUTED), ", ".join(problems)))
        self.query_one(Static).update(lines(*parts))

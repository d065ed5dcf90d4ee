"""A submission's code with its high-attention subtrees marked, or its difference from the previous attempt."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from kc_core.cli.privacy import without_comment_text
from kc_core.java.positions import Lines
from kc_core.java.syntax import Span
from kc_core.mastery.results import Focus
from kc_tui.panels.java import highlighted
from kc_tui.text import MUTED, Part, lines, text

MAX_SHOWN = 40_000  # characters
_NO_CODE = "The export has no code for this attempt."
_LINES_ABOVE = 3


def letter(index: int) -> str:
    """What ties a subtree in the margin to its line in the list of KCs."""
    return chr(ord("a") + index % 26)


class CodeView(VerticalScroll):
    def compose(self) -> ComposeResult:
        yield Static()

    def draw(self, code: str, focus: Sequence[Focus], faults: Sequence[Span], hide_comments: bool) -> None:
        content, positions = _coloured(code, hide_comments), Lines(code)
        margins: dict[int, str] = {}
        for index, subtree in enumerate(focus):
            content = content.stylize("on $attention", *subtree.span)
            line = positions.position(subtree.span.start)[0]
            margins[line] = margins.get(line, "") + letter(index)
        for span in faults:
            content = content.stylize("bold underline $foreground on $weak-cell", *span)
        faulty = [positions.position(span.start)[0] for span in faults]
        rows = [
            text(
                (f"{margins.get(number, '')[:3]:>3}", "bold $warning"),
                (f"{number + 1:>3}", MUTED),
                ("▸ " if number in faulty else "  ", "bold $weak-text"),
                line.expand_tabs(4),
            )
            for number, line in enumerate(content.split("\n"))
        ]
        self._show(rows if code else [(_NO_CODE, MUTED)], len(code), next(iter(faulty or margins), 0))

    def draw_difference(self, before: str | None, code: str, hide_comments: bool) -> None:
        if not before or not code or before == code:
            reason = "This is the first attempt." if before is None else "The code is the same as before."
            self._show([(reason if code and before != "" else "The export lacks the code to compare.", MUTED)], 0, 0)
            return
        old, new = (_coloured(source, hide_comments).split("\n") for source in (before, code))
        rows: list[Part] = []
        changes = []
        matcher = SequenceMatcher(None, [line.plain.strip() for line in old], [line.plain.strip() for line in new])
        for kind, old_start, old_end, start, end in matcher.get_opcodes():
            if kind == "equal":
                rows += [_marked(" ", at, new[at], "") for at in range(start, end)]
            else:
                changes.append(len(rows))
                rows += [_marked("-", at, old[at], "on $weak-cell 45%") for at in range(old_start, old_end)]
                rows += [_marked("+", at, new[at], "on $mastered-cell 70%") for at in range(start, end)]
        self._show(rows, len(code), next(iter(changes), 0))

    def _show(self, rows: Sequence[Part], length: int, line: int) -> None:
        cut = [(f"Only the first {MAX_SHOWN:,} characters are shown.", MUTED)] if length > MAX_SHOWN else []
        self.query_one(Static).update(lines(*rows, *cut))
        self.call_after_refresh(self._reveal, line)

    def _reveal(self, line: int) -> None:
        self.scroll_to(y=0 if line < self.size.height - _LINES_ABOVE else line - _LINES_ABOVE, animate=False)


def _coloured(code: str, hide_comments: bool) -> Content:
    shown = code[:MAX_SHOWN]
    return highlighted(without_comment_text(shown) if hide_comments else shown)


def _marked(sign: str, number: int, line: Content, style: str) -> Content:
    row = text((f"{sign:>3}", "bold"), (f"{number + 1:>3}  ", MUTED), line.expand_tabs(4))
    return row.stylize_before(style) if style else row

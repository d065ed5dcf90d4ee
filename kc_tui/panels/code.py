"""A submission's code with its high-attention subtrees marked, or its difference from the previous attempt."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from kc_core.java.positions import Lines
from kc_core.java.syntax import Span
from kc_core.mastery.attempts import Focus
from kc_tui.panels.java import highlighted
from kc_tui.text import MUTED, lines, text

MAX_SHOWN = 40_000  # characters
_MARGIN = 9
_LINES_ABOVE = 3


def letter(index: int) -> str:
    """What ties a subtree in the margin to its line in the list of KCs."""
    return chr(ord("a") + index % 26)


class _Row(NamedTuple):
    margin: Content
    code: Content
    is_notable: bool = False  # the view opens at the first such row


class CodeView(VerticalScroll):
    _rows: Sequence[_Row] = ()

    def compose(self) -> ComposeResult:
        yield Static()

    def draw(self, code: str, focus: Sequence[Focus], faults: Sequence[Span], mistake: Span | None) -> None:
        content, positions = _coloured(code), Lines(code)
        letters: dict[int, str] = {}
        for index, subtree in enumerate(focus):
            content = _marked(content, subtree.span, "on $attention 55%")  # nested subtrees add up
            line = positions.position(subtree.span.start)[0]
            letters[line] = letters.get(line, "") + letter(index)
        for span in faults:
            content = _marked(content, span, "bold underline $foreground on $weak-cell")
        if mistake:
            content = _marked(content, mistake, "bold underline")
        faulty = [positions.position(span.start)[0] for span in faults]
        notable = next(iter(faulty or letters), None)
        rows = [
            _Row(_margin(letters.get(number, ""), number, "▸" if number in faulty else ""), line, number == notable)
            for number, line in enumerate(content.split("\n"))
        ]
        self._show(rows if code else [_remark("The export has no code for this attempt.")], code)

    def draw_difference(self, before: str | None, code: str) -> None:
        if before is None:
            self._show([_remark("This is the first attempt.")], "")
        elif not before or not code:
            self._show([_remark("The export lacks the code to compare.")], "")
        else:
            rows = list(_difference(*(_coloured(source).split("\n") for source in (before, code))))
            same = [] if any(row.is_notable for row in rows) else [_remark("No line has changed, but for spacing.")]
            self._show([*same, *rows], code)

    def on_resize(self) -> None:
        self._lay_out()

    def _show(self, rows: Sequence[_Row], code: str) -> None:
        cut = [_remark(f"Only the first {MAX_SHOWN:,} characters are shown.")] if len(code) > MAX_SHOWN else []
        self._rows = [*rows, *cut]
        self._lay_out()

    def _lay_out(self) -> None:
        """Long lines wrap clear of the margin."""
        width = self.size.width - _MARGIN - 1
        if width < 10:
            return
        shown: list[Content] = []
        notable = []
        for row in self._rows:
            if row.is_notable:
                notable.append(len(shown))
            code = row.code.expand_tabs(4)
            first, *rest = code.wrap(width) if code.cell_length > width else [code]
            shown += [text(row.margin, first), *(text(" " * _MARGIN, more) for more in rest)]
        self.query_one(Static).update(lines(*shown))
        top = notable[0] - _LINES_ABOVE if notable and notable[0] >= self.size.height - _LINES_ABOVE else 0
        self.call_after_refresh(self.scroll_to, y=top, animate=False)


def _coloured(code: str) -> Content:
    return highlighted(code[:MAX_SHOWN])


def _marked(content: Content, span: Span, style: str) -> Content:
    """Styles the span but for each line's indentation."""
    for part in re.compile(r"\S.*").finditer(content.plain, *span):
        content = content.stylize(style, *part.span())
    return content


def _margin(marks: str, line: int, pointer: str = "") -> Content:
    return text((f"{marks[:3]:>3}", "bold $warning"), (f"{line + 1:>4}", MUTED), (f"{pointer:<2}", "bold $weak-text"))


def _remark(words: str) -> _Row:
    return _Row(text(" "), text((words, MUTED)))


def _difference(old: Sequence[Content], new: Sequence[Content]) -> Iterator[_Row]:
    matcher = SequenceMatcher(None, [line.plain.strip() for line in old], [line.plain.strip() for line in new])
    for kind, old_start, old_end, start, end in matcher.get_opcodes():
        if kind == "equal":
            yield from (_Row(_margin("", at), new[at]) for at in range(start, end))
            continue
        for at in range(old_start, old_end):
            yield _Row(_margin("-", at), old[at].stylize_before("on $weak-cell 45%"), True)
        for at in range(start, end):
            yield _Row(_margin("+", at), new[at].stylize_before("on $mastered-cell 70%"), True)

"""A submission's files with its high-attention subtrees marked, or its difference from the previous attempt."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from kc_core.exports.submissions import Submission
from kc_core.java.positions import Lines
from kc_core.java.syntax import Span
from kc_core.mastery.attempts import Attempt
from kc_tui.feedback import Files, Kind, Remark, files_of, in_file
from kc_tui.panels.java import highlighted
from kc_tui.text import MUTED, lines, text

MAX_SHOWN = 40_000  # characters of a file
_MARGIN = 9
_LINES_ABOVE = 3
_ATTENTION, _FAULT = 1, 2  # a row's interest


def letter(index: int) -> str:
    """What ties a subtree in the margin to its line in the list of KCs."""
    return chr(ord("a") + index % 26)


class _Row(NamedTuple):
    margin: Content
    code: Content
    interest: int = 0  # the view opens at the first row with the most


class CodeView(VerticalScroll):
    _rows: Sequence[_Row] = ()

    def compose(self) -> ComposeResult:
        yield Static()

    def draw(self, attempt: Attempt, remarks: Sequence[Remark]) -> None:
        submission = attempt.submission
        subtrees = [in_file(submission, subtree.span) for subtree in attempt.focus]
        blamed = in_file(submission, attempt.fault.span) if attempt.fault else None
        rows: list[_Row] = []
        for file, (name, code) in enumerate(files_of(submission)):
            focus = {letter(index): place[1] for index, place in enumerate(subtrees) if place and place[0] == file}
            hinted = [remark.span for remark in remarks if remark.file == file and remark.kind is not Kind.NOTE]
            rows += _heading(name + (" (given)" if name in submission.starter else ""))
            rows += _marked_rows(code, focus, hinted, blamed[1] if blamed and blamed[0] == file else None)
        self._show(rows if submission.code else [_remark("The export has no code for this attempt.")])

    def draw_difference(self, before: Submission | None, submission: Submission) -> None:
        if before is None:
            self._show([_remark("This is the first attempt.")])
        elif not before.code or not submission.code:
            self._show([_remark("The export lacks the code to compare.")])
        else:
            rows: list[_Row] = []
            for name, *texts in _paired(files_of(before), files_of(submission)):
                rows += [*_heading(name), *_difference(*(_coloured(one).split("\n") if one else [] for one in texts))]
                rows += _cut(max(texts, key=len))
            same = [] if any(row.interest for row in rows) else [_remark("No line has changed, but for spacing.")]
            self._show([*same, *rows])

    def on_resize(self) -> None:
        self._lay_out()

    def _show(self, rows: Sequence[_Row]) -> None:
        self._rows = rows
        self._lay_out()

    def _lay_out(self) -> None:
        """Long lines wrap clear of the margin."""
        width = self.size.width - _MARGIN - 1
        if width < 10:
            return
        shown: list[Content] = []
        notable = most = 0
        for row in self._rows:
            if row.interest > most:
                notable, most = len(shown), row.interest
            code = row.code.expand_tabs(4)
            first, *rest = code.wrap(width) if code.cell_length > width else [code]
            shown += [text(row.margin, first), *(text(" " * _MARGIN, more) for more in rest)]
        self.query_one(Static).update(lines(*shown))
        top = notable - _LINES_ABOVE if notable >= self.size.height - _LINES_ABOVE else 0
        self.call_after_refresh(self.scroll_to, y=top, animate=False)


def _marked_rows(code: str, focus: Mapping[str, Span], hinted: Sequence[Span], blamed: Span | None) -> Iterator[_Row]:
    content, positions = _coloured(code), Lines(code)
    letters: dict[int, str] = {}
    for mark, span in focus.items():
        content = _marked(content, span, "on $attention 55%")  # nested subtrees add up
        line = positions.position(span.start)[0]
        letters[line] = letters.get(line, "") + mark
    for span in hinted:
        content = _marked(content, span, "bold $foreground on $weak-cell")
    if blamed:
        content = _marked(content, blamed, "bold underline")
    pointed = {positions.position(span.start)[0] for span in hinted}
    faulty = pointed | ({positions.position(blamed.start)[0]} if blamed else set())
    for number, row in enumerate(content.split("\n")):
        interest = _FAULT if number in faulty else _ATTENTION if number in letters else 0
        yield _Row(_margin(letters.get(number, ""), number, "▸" if number in pointed else ""), row, interest)
    yield from _cut(code)


def _paired(old: Files, new: Files) -> list[tuple[str, str, str]]:
    """Each file's name, and its text before and after. A lone file is the same file, whatever it is called."""
    if len(old) == len(new) == 1:
        return [(new[0][0], old[0][1], new[0][1])]
    before, after = dict(old), dict(new)
    return [(name, before.get(name, ""), after.get(name, "")) for name in after | before]


def _heading(name: str) -> list[_Row]:
    return [_Row(text(" "), text((name, "bold $primary")))] if name else []


def _cut(code: str) -> list[_Row]:
    return [_remark(f"Only the first {MAX_SHOWN:,} characters are shown.")] if len(code) > MAX_SHOWN else []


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
            yield _Row(_margin("-", at), old[at].stylize_before("on $weak-cell 45%"), _FAULT)
        for at in range(start, end):
            yield _Row(_margin("+", at), new[at].stylize_before("on $mastered-cell 70%"), _FAULT)

"""Students by topics, or by one topic's KCs. Each cell is a number and a mark, so it reads without colour too."""

from collections.abc import Mapping
from enum import StrEnum
from itertools import accumulate
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.strip import Strip

from kc_core.exports.records import natural
from kc_core.mastery.results import Student
from kc_core.presentation.cells import BEHIND, GAP, MARKS, WEAK, Cell, Column, Shade, cell_of, class_mean, likely_range
from kc_core.presentation.legend import ABSENT, by_need, percent
from kc_core.terminal import printable
from kc_tui.classroom import Classroom
from kc_tui.panels.rows import Highlighted, Rows
from kc_tui.text import column, text

_NARROWEST_CELL, _WIDEST_CELL = 6, 12
_LONGEST_NAME = 22
_CLASS_ROW = "Class mean"
_LEGEND = text(
    *(
        text((f" {mark} ", f"bold $foreground on ${shade}-cell"), f" {MARKS[mark]} ")
        for mark, shade in ((WEAK, Shade.WEAK), (GAP, Shade.WEAK), (BEHIND, Shade.LOW))
    ),
    " · not met yet",
)


class Order(StrEnum):
    NEED = "need"
    COLUMN = "column"
    NAME = "name"


def short_headings(headings: list[list[str]]) -> list[tuple[str, str]]:
    """The first word over the last, which tells "working with strings" from "... arrays"; or else the second word."""
    short = [("".join(words[:-1][:1]), words[-1]) for words in headings]
    return [
        (words[1], words[-1]) if len(words) > 2 and short.count(pair) > 1 else pair
        for words, pair in zip(headings, short, strict=True)
    ]


class Heatmap(Rows[Student]):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"heatmap--{shade}" for shade in Shade}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "across(-1)", show=False),
        Binding("right", "across(1)", show=False),
    ]
    FIXED_LINES = 4  # the cursor's column in full, two lines of headings, and the class's means

    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        self._classroom = classroom
        self.topic: str | None = None  # the one whose KCs are the columns
        self._columns: list[Column] = [None]
        self._means: list[Cell] = []
        self._column = self._first_column = 0
        self._headings: list[tuple[str, str]] = [("", "")]
        self._order = Order.NEED
        self._sorted_by: Column = None
        self._name_width = 0
        self.border_subtitle = _LEGEND

    @property
    def selected(self) -> Column:
        return self._columns[self._column]

    def draw(self) -> None:
        analysis, student = self._classroom.analysis, self.item
        names = [_CLASS_ROW, *map(self._classroom.name_of, analysis.students)]
        self._name_width = min(max(map(cell_len, names)), _LONGEST_NAME) + 2
        students = self._sorted()
        self.show(students, next((at for at, s in enumerate(students) if student and s.name == student.name), 0))
        self.show_topic(self.topic, self.selected)

    def show_topic(self, topic: str | None, selected: Column) -> None:
        """For None, all of the topics."""
        analysis = self._classroom.analysis
        self.topic = topic if topic in analysis.topics else None
        self._columns = [self.topic, *(analysis.topics if self.topic is None else analysis.topics[self.topic].kcs)]
        self._column = self._columns.index(selected) if selected in self._columns else 0
        self._means = [class_mean(analysis, one) for one in self._columns]
        self._headings, self._first_column = short_headings(list(map(self._words_of, self._columns))), 0
        self.action_across(0)

    def sort_next(self) -> None:
        """On another column, sorting by column comes again before moving on."""
        if self._order is not Order.COLUMN or self._sorted_by == self.selected:
            orders = list(Order)
            self._order = orders[(orders.index(self._order) + 1) % len(orders)]
        self._sorted_by = self.selected
        self.show(self._sorted(), 0)
        self.on_highlighted()

    def _sorted(self) -> list[Student]:
        students, by = self._classroom.analysis.students.values(), self._sorted_by
        if self._order is Order.NAME:
            return sorted(students, key=lambda student: natural(self._classroom.name_of(student.name)))
        if self._order is Order.NEED:
            return by_need(students)
        return sorted(students, key=lambda student: 2 if (value := cell_of(student, by).value) is None else value)

    def on_highlighted(self) -> None:
        """The title says in words what the cursor's cell holds."""
        by = self._classroom.heading_of(self._sorted_by)[:30] if self._order is Order.COLUMN else self._order
        self.border_title = text(f"Mastery in %, sorted by {by}", (self._cell_in_words(), "not bold"))

    def _cell_in_words(self) -> str:
        if self.item is None or not (cell := cell_of(self.item, self.selected)).words:
            return ""
        likely = likely_range(self.item, self.selected)
        return f" · {self._classroom.name_of(self.item.name)}: {cell.words}" + (f", likely {likely}" if likely else "")

    def _words_of(self, one: Column) -> list[str]:
        return ["KC", str(one)] if isinstance(one, int) else printable(self._classroom.heading_of(one)).split()

    def _widths(self) -> dict[int, int]:
        """Of the columns that fit, by position. Each has room for its heading's last word, and shares what is left."""
        room = self.scrollable_content_region.width - self._name_width
        least = [min(max(_NARROWEST_CELL, cell_len(last) + 1), _WIDEST_CELL) for _, last in self._headings]
        spare = max(0, room - sum(least)) // len(least)
        widths = [min(width + spare, _WIDEST_CELL) for width in least[self._first_column :]]
        fitting = sum(end <= room for end in accumulate(widths))
        return dict(enumerate(widths[: max(1, fitting)], self._first_column))

    def render_line(self, y: int) -> Strip:
        width, plain = self.scrollable_content_region.width, self.rich_style
        shown = self._widths() if self._means else {}
        index, _ = self._item_at(y)
        if y == 0:
            segments = [Segment(self._pointer(width, shown), plain + Style(bold=True))]
        elif y < 3:
            segments = self._heading_row(shown, y - 1)
        elif y == 3:
            means = (self._shaded(self._means[at], room) for at, room in shown.items())
            row = [self._row_heading(f" {_CLASS_ROW}", plain), *means]
            segments = list(Segment.apply_style(row, post_style=Style(underline=True)))
        elif index < len(self.items):
            segments = self._student_row(self.items[index], shown, index == self.cursor)
        else:
            segments = []
        return Strip(segments).adjust_cell_length(width, plain)

    def _pointer(self, width: int, shown: Mapping[int, int]) -> str:
        """The cursor's column in full, with a corner that points down at it where there is room."""
        analysis, selected = self._classroom.analysis, self.selected
        name = printable(self._classroom.heading_of(selected))
        summary = analysis.topics.get(selected) if isinstance(selected, str) else analysis.kcs.get(selected or -1)
        if summary:
            name += f": {summary.at_fault:,} of {summary.students:,} went wrong"
        x = self._name_width + sum(room for at, room in shown.items() if at < self._column) + 2
        if x + 2 + cell_len(name) <= width:
            return " " * x + f"╭ {name}"
        return " " * (x - 1 - cell_len(name)) + f"{name} ╮" if cell_len(name) < x else f" {name}"

    def _heading_row(self, shown: Mapping[int, int], line: int) -> list[Segment]:
        plain = self.rich_style
        more = ("←" if self._first_column else "") + ("" if len(self._columns) - 1 in shown else "→")
        segments = [Segment(("" if line else more).rjust(self._name_width - 1) + " ", plain)]
        for at, room in shown.items():
            heading = column(self._headings[at][line].center(room - 1), room - 1).plain
            segments += [Segment(heading, plain + Style(bold=True, reverse=at == self._column)), Segment(" ", plain)]
        return segments

    def _student_row(self, student: Student, shown: Mapping[int, int], here: bool) -> list[Segment]:
        style = self.get_component_rich_style("rows--cursor") if here else self.rich_style
        name = self._row_heading(("▸" if here else " ") + self._classroom.name_of(student.name), style)
        if not student.attempts:
            return [name, Segment(f" {ABSENT}", self.get_component_rich_style(f"heatmap--{Shade.NOT_MET}"))]
        cells = {at: cell_of(student, self._columns[at]) for at in shown}
        return [name, *(self._shaded(cell, shown[at], here and at == self._column) for at, cell in cells.items())]

    def _row_heading(self, name: str, style: Style) -> Segment:
        return Segment(column(name, self._name_width - 1).plain + " ", style)

    def _shaded(self, cell: Cell, width: int, is_cursor: bool = False) -> Segment:
        shade = self.get_component_rich_style(f"heatmap--{cell.shade}")
        if is_cursor and self.has_focus:
            shade = self.rich_style + Style(reverse=True, bold=True)
        number = "·" if cell.value is None else percent(cell.value)
        return Segment(f"{number:>3}{cell.mark:<2}".center(width), shade)

    def action_across(self, step: int) -> None:
        self._column = max(0, min(self._column + step, len(self._columns) - 1))
        self._first_column = min(self._first_column, self._column)
        while self.size.width and self._column not in self._widths():
            self._first_column += 1
        self.refresh()
        self.on_highlighted()
        self.post_message(Highlighted(self))

    def point_at(self, x: int) -> bool:
        before = self._column
        if x >= self._name_width:
            passed = sum(end <= x - self._name_width for end in accumulate(self._widths().values()))
            self.action_across(self._first_column + passed - self._column)
        return self._column == before

    async def on_mouse_up(self, event: events.MouseUp) -> None:
        """A click on a heading selects its column, and a second one opens it."""
        offset = event.get_content_offset(self)
        if offset and offset.y < self.FIXED_LINES and offset.x >= self._name_width and self.point_at(offset.x):
            await self.run_action("screen.open_column")

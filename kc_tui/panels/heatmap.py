"""Students by KCs, the weakest KC first. Each cell is a number, so it reads without colour too."""

from collections.abc import Sequence
from enum import StrEnum
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip

from kc_core.exports.records import natural
from kc_core.mastery.measure import level_of
from kc_core.mastery.results import Level, Student
from kc_core.presentation.cells import class_mean
from kc_core.presentation.legend import by_need, percent
from kc_tui.classroom import Classroom
from kc_tui.panels.rows import Rows
from kc_tui.text import column, text

_NARROWEST_CELL, _WIDEST_CELL = 4, 7
_LONGEST_NAME = 22
_CLASS_ROW = "Class mean"
_LEGEND = text(
    (" 49! ", "bold $foreground on $weak-cell"),
    " weak ",
    (" 50 ", "$foreground on $learning-cell"),
    " learning ",
    (" 80 ", "$foreground on $mastered-cell"),
    " mastered  · not met yet",
)


class Order(StrEnum):
    NEED = "need"
    COLUMN = "column"
    NAME = "name"


class Heatmap(Rows[Student]):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"heatmap--{level.name.lower()}" for level in Level}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "across(-1)", show=False),
        Binding("right", "across(1)", show=False),
    ]
    FIXED_LINES = 3  # the cursor's KC by name, every KC by number, and the class's means

    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        self._classroom = classroom
        self._columns: list[int | None] = [None]  # None is the mean of all KCs
        self._means: list[float | None] = [None]
        self._column = 0
        self._order = Order.NEED
        self._sorted_kc: int | None = None
        self._name_width = 0
        self.border_subtitle = _LEGEND

    @property
    def kc(self) -> int | None:
        return self._columns[self._column]

    def draw(self) -> None:
        analysis, kc, student = self._classroom.analysis, self.kc, self.item
        self._columns = [None, *analysis.kcs]
        self._column = self._columns.index(kc) if kc in self._columns else 0
        self._means = [class_mean(analysis, kc).value for kc in self._columns]
        names = [_CLASS_ROW, *map(self._classroom.name_of, analysis.students)]
        self._name_width = min(max(map(cell_len, names)), _LONGEST_NAME) + 2
        self.virtual_size = Size(self._name_width + _NARROWEST_CELL * len(self._columns), self.virtual_size.height)
        students = self._sorted()
        self.show(students, next((at for at, s in enumerate(students) if student and s.name == student.name), 0))

    def sort_next(self) -> None:
        """On another column, sorting by column comes again before moving on."""
        if self._order is not Order.COLUMN or self._sorted_kc == self.kc:
            orders = list(Order)
            self._order = orders[(orders.index(self._order) + 1) % len(orders)]
        self._sorted_kc = self.kc
        self.show(self._sorted(), 0)

    def _sorted(self) -> list[Student]:
        kc = self._sorted_kc if self._order is Order.COLUMN else None
        by = self._name_of_column(kc) if self._order is Order.COLUMN else self._order
        self.border_title = text(f"Mastery in %, sorted by {by}")
        students = self._classroom.analysis.students.values()
        if self._order is Order.NAME:
            return sorted(students, key=lambda student: natural(self._classroom.name_of(student.name)))
        if self._order is Order.NEED:
            return by_need(students)
        return sorted(students, key=lambda student: 2 if (value := _value(student, kc)) is None else value)

    def _name_of_column(self, kc: int | None) -> str:
        return "the mean of all KCs" if kc is None else self._classroom.kc_names[kc]

    @property
    def _cell(self) -> int:
        room = self.scrollable_content_region.width - self._name_width
        return max(_NARROWEST_CELL, min(room // len(self._columns), _WIDEST_CELL))

    @property
    def _first_column(self) -> int:
        return -(-self.scroll_offset.x // _NARROWEST_CELL)

    def render_line(self, y: int) -> Strip:
        width, plain = self.scrollable_content_region.width, self.rich_style
        shown = range(self._first_column, len(self._columns))[: max(0, width - self._name_width) // self._cell]
        index, _ = self._item_at(y)
        if y == 0:
            segments = [Segment(self._pointer(width), plain + Style(bold=True))]
        elif y == 1:
            segments = [Segment(" KC".ljust(self._name_width - 1) + ("←" if shown.start else " "), plain)]
            for at in shown:
                heading = "All" if self._columns[at] is None else self._columns[at]
                segments.append(
                    Segment(f"{heading:>3} ".center(self._cell), plain + Style(bold=True, reverse=at == self._column))
                )
            segments.append(Segment("→" if shown.stop < len(self._columns) else "", plain))
        elif y == 2:
            row = self._row(f" {_CLASS_ROW}", plain, [self._means[at] for at in shown], None)
            segments = list(Segment.apply_style(row, post_style=Style(underline=True)))
        elif index < len(self.items):
            student, here = self.items[index], index == self.cursor
            name = ("▸" if here else " ") + self._classroom.name_of(student.name)
            style = self.get_component_rich_style("rows--cursor") if here else plain
            values = [_value(student, self._columns[at]) for at in shown]
            segments = self._row(name, style, values, self._column - shown.start if here else None)
        else:
            segments = []
        return Strip(segments).adjust_cell_length(width, plain)

    def _pointer(self, width: int) -> str:
        """The name of the cursor's KC, with a corner that points down at its column."""
        name = text(self._name_of_column(self.kc)).plain
        x = self._name_width + (self._column - self._first_column) * self._cell + self._cell // 2
        if x + 2 + cell_len(name) > width and x > width // 2:
            return f"{column(name, min(cell_len(name), x - 1)).plain} ╮".rjust(x + 1)
        return " " * x + f"╭ {name}"

    def _row(self, name: str, style: Style, values: Sequence[float | None], cursor: int | None) -> list[Segment]:
        segments = [Segment(column(name, self._name_width - 1).plain + " ", style)]
        for at, value in enumerate(values):
            level = level_of(value)
            cell = "  · " if value is None else f"{percent(value):>3}" + ("!" if level is Level.WEAK else " ")
            shade = self.get_component_rich_style(f"heatmap--{level.name.lower()}")
            if at == cursor and self.has_focus:
                shade = self.rich_style + Style(reverse=True, bold=True)
            segments.append(Segment(cell.center(self._cell), shade))
        return segments

    def action_across(self, step: int) -> None:
        self._column = max(0, min(self._column + step, len(self._columns) - 1))
        room = max(1, (self.scrollable_content_region.width - self._name_width) // self._cell)
        first = min(self._column, max(self._first_column, self._column - room + 1))
        self.scroll_to(x=first * _NARROWEST_CELL, animate=False, immediate=True)
        self.refresh()

    def point_at(self, x: int) -> bool:
        before = self._column
        if x >= self._name_width:
            self.action_across(self._first_column + (x - self._name_width) // self._cell - self._column)
        return self._column == before

    async def on_mouse_up(self, event: events.MouseUp) -> None:
        """A click on a heading selects its KC, and a second one opens it."""
        offset = event.get_content_offset(self)
        if offset and offset.y < self.FIXED_LINES and offset.x >= self._name_width and self.point_at(offset.x):
            await self.run_action("screen.open_kc")


def _value(student: Student, kc: int | None) -> float | None:
    return student.overall if kc is None else student.of(kc).value

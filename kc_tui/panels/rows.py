"""A list with a cursor that draws only its visible lines, so that keys are as quick with 2,000 items as with 20."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

from kc_tui.text import MUTED, column, text

Item = TypeVar("Item")


@dataclass
class _FromRows(Message):
    rows: Widget

    @property
    def control(self) -> Widget:
        return self.rows


class Highlighted(_FromRows):
    """The cursor moved."""


class Chosen(_FromRows):
    """The item under the cursor is to be opened."""


class Rows(ScrollView, Generic[Item], can_focus=True):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
    ]
    EMPTY = ""  # shown when there are no items
    ITEM_LINES = 1
    FIXED_LINES = 0  # at the top, which a subclass draws

    def __init__(self) -> None:
        super().__init__()
        self.items: Sequence[Item] = ()
        self.cursor = 0

    def describe(self, item: Item, width: int) -> Content:
        """`ITEM_LINES` lines; longer ones are cut to `width`."""
        raise NotImplementedError

    @property
    def item(self) -> Item | None:
        return self.items[self.cursor] if self.items else None

    def show(self, items: Sequence[Item], cursor: int | None = None) -> None:
        self.items = items
        self.virtual_size = Size(self.virtual_size.width, self.FIXED_LINES + len(items) * self.ITEM_LINES)
        self._place_cursor(self.cursor if cursor is None else cursor)

    def render_line(self, y: int) -> Strip:
        width = self.scrollable_content_region.width
        index, line = self._item_at(y)
        style, content = self.visual_style, text((f" {self.EMPTY}" if y == 0 and not self.items else "", MUTED))
        if index < len(self.items):
            marker = "▸" if index == self.cursor and not line else " "  # shows the cursor without colour too
            described = self.describe(self.items[index], width - 1).split("\n", allow_blank=True)
            content = text((marker, "bold $primary"), *described[line : line + 1])
            if index == self.cursor:
                style = self.get_visual_style("rows--cursor")
        return Visual.to_strips(self, column(content, width), width, 1, style)[0]

    def _item_at(self, y: int) -> tuple[int, int]:
        return divmod(y - self.FIXED_LINES + self.scroll_offset.y, self.ITEM_LINES)

    def _place_cursor(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self.items) - 1))
        self._scroll_to_cursor()
        self.refresh()

    def _scroll_to_cursor(self) -> None:
        top, room = self.cursor * self.ITEM_LINES, self.scrollable_content_region.height - self.FIXED_LINES
        if room > 0:
            self.scroll_to(y=min(top, max(self.scroll_y, top + self.ITEM_LINES - room)), animate=False, immediate=True)

    def on_resize(self) -> None:
        self._scroll_to_cursor()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and offset.y >= self.FIXED_LINES and (index := self._item_at(offset.y)[0]) < len(self.items):
            if self.point_at(offset.x) and index == self.cursor:
                self.action_choose()
            else:
                self.action_move(index - self.cursor)

    def point_at(self, x: int) -> bool:
        """Move the cursor across to a click, and say whether it was there already."""
        return True

    def action_move(self, step: int) -> None:
        self._place_cursor(self.cursor + step)
        self.post_message(Highlighted(self))

    def action_page(self, step: int) -> None:
        self.action_move(step * max(1, (self.scrollable_content_region.height - self.FIXED_LINES) // self.ITEM_LINES))

    def action_choose(self) -> None:
        if self.items:
            self.post_message(Chosen(self))

"""A line chart from 0 to 100%, or the reason why there is none."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.app import RenderResult
from textual.color import Color
from textual_plotext import PlotextPlot

from kc_tui.text import MUTED, text

LINE = "braille"


@dataclass(frozen=True)
class Series:
    points: Sequence[tuple[int, float]]  # each y is from 0 to 1
    colour: str  # a variable of the theme
    marker: str = LINE  # any other is a character that is put at each point


class Chart(PlotextPlot):
    def __init__(self) -> None:
        super().__init__()
        self._series: Sequence[Series] = ()
        self._ticks: dict[int, str] = {}
        self._top = 1.0
        self._reason = ""

    def plot(self, series: Sequence[Series], ticks: dict[int, str], top: float = 1) -> None:
        """`ticks` has a label for every x; as many as fit are shown."""
        self._series, self._ticks, self._top, self._reason = series, ticks, top, ""
        self.refresh()

    def explain(self, reason: str) -> None:
        self._reason, self.border_subtitle = reason, ""
        self.refresh()

    def render(self) -> RenderResult:
        if self._reason or not self._ticks or self.size.height < 3 or self.size.width < 12:
            return text((self._reason, MUTED))
        plt = self.plt
        plt.clear_data()
        plt.frame(False)
        for series in self._series:
            if series.points:
                draw = plt.plot if series.marker == LINE else plt.scatter
                colour = Color.parse(self.app.theme_variables[series.colour]).rgb
                draw([x for x, _ in series.points], [y for _, y in series.points], marker=series.marker, color=colour)
        first, last = min(self._ticks), max(self._ticks)
        plt.xlim(first - 0.3, last + 0.3)
        plt.ylim(0, self._top)
        plt.yticks([0, self._top / 2, self._top], [f"{self._top * part:.0%} " for part in (0, 0.5, 1)])
        room = max(1, (self.size.width - 6) // (max(map(len, self._ticks.values())) + 3))
        ticks = list(self._ticks)[:: -(-len(self._ticks) // room)]
        plt.xticks([*ticks], [self._ticks[x] for x in ticks])
        return super().render()

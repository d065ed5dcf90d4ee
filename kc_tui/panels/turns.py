"""Marks on a student's charts, where they got stuck, began to fall or stopped."""

from collections.abc import Callable

from textual.content import Content

from kc_core.mastery.results import Concern, Student
from kc_tui.panels.chart import Series
from kc_tui.text import text

_MARKERS = {Concern.STUCK: "◆", Concern.FALLING: "▼", Concern.STOPPED: "■"}


def turn_series(student: Student, height: Callable[[int], float]) -> list[Series]:
    """`height` is given a position in the student's attempts."""
    return [Series([(one.attempt + 1, height(one.attempt))], "warning", _MARKERS[one.concern]) for one in student.turns]


def turn_legend(student: Student) -> Content:
    concerns = dict.fromkeys(turn.concern for turn in student.turns)
    return text(*((f"  {_MARKERS[concern]} {concern}", "$warning") for concern in concerns))

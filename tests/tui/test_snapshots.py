"""How each screen looks. After a deliberate change: pytest tests/tui --snapshot-update."""

import pytest

from kc_tui.classroom import Classroom
from kc_tui.feedback import Feedback
from tests.tui.driver import Terminal, fixed_app

SCREENS = {
    "class": (["right", "down"], (80, 24)),
    "class-light-names-hidden": (["l", "n"], (130, 36)),
    "student": (["down", "right", "enter"], (80, 24)),
    "student-wide": (["down", "enter"], (130, 36)),
    "topic": (["right", "right", "k"], (80, 24)),
    "kc": (["k", "k"], (80, 24)),
    "submission": (["k", "k", "enter"], (80, 24)),
    "difference": (["k", "k", "enter", "m", "right", "d"], (130, 36)),
    "help": (["question_mark"], (80, 24)),
}


def visiting(keys):
    async def visit(pilot):
        terminal = Terminal(pilot)
        await terminal.shows("Class mean")
        await terminal.press(*keys)
        await pilot.app.workers.wait_for_complete()
        await terminal.shows("Esc closes" if "question_mark" in keys else "Names")

    return visit


@pytest.mark.parametrize("name", SCREENS)
def test_screen(name, snap_compare, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(Classroom, "feedback_on", lambda *_: Feedback())  # the wording of hints has its own tests
    keys, size = SCREENS[name]
    assert snap_compare(fixed_app(), terminal_size=size, run_before=visiting(keys))


def test_without_colour(snap_compare, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert snap_compare(fixed_app(), run_before=visiting(["right", "down"]))

import re

import pytest

from tests.tui.driver import fixed_app, opened
from tests.tui.fixed_class import NAMES, ROSTER


def heatmap(terminal):
    """The students' rows that are on screen, each as its name and cells."""
    below = terminal.lines[terminal.lines.index(terminal.line_with("Class mean")) + 1 :]
    return [re.findall(r"[\w!·▼]+", line) for line in below if line[0] in "┃│"]


async def test_shows_what_to_reteach_and_to_whom():
    async with opened() as terminal:
        assert "CS 101 · 12 students, 4 problems" in terminal.lines[0]
        assert re.search(r"9 stop a range one short.*Ada stuck on oldEnough", terminal.lines[2])
        assert "- return n > limit;" in terminal.lines[3]
        assert "+ return n >= limit;" in terminal.lines[4]
        assert heatmap(terminal)[0] == ["Ada", "50▼", "25!", "·"]
        assert "2 rows left out" in terminal.text
        await terminal.shows("q Quit")
        assert "SIMULATED" not in terminal.text


async def test_a_mistake_opens_with_its_code_example_and_who_made_it():
    async with opened(size=(130, 40)) as terminal:
        await terminal.press("tab", "enter")
        assert "f(1, 1) is false" in terminal.text
        assert "Who: Ada · Ben · Cleo" in terminal.text


async def test_goes_down_from_topics_to_kcs_and_up_again():
    async with opened() as terminal:
        await terminal.press("right")
        assert "deciding: 9 of 12 went wrong" in terminal.text
        assert "Ada: weak, likely 12 to 40%" in terminal.text
        await terminal.press("right", "k")
        assert re.search(r"2 adding up +0/11", terminal.text)
        await terminal.press("right", "k")
        assert re.match(r" KC 2 +adding up · working with values", terminal.lines[0])
        await terminal.press("escape", "escape")
        assert "Reteach: 1 mistake" in terminal.text
        assert "working with values: 0 of 11 went wrong" in terminal.text


async def test_a_student_who_never_submitted_is_listed_and_opens():
    async with opened(fixed_app(**ROSTER)) as terminal:
        assert "13 students (1 with no submission)" in terminal.lines[0]
        assert heatmap(terminal)[1] == ["Olo", "has", "submitted", "nothing"]
        await terminal.press("down", "enter", "end", "c")
        assert "Needs help: has submitted nothing" in terminal.text


async def test_sorts_by_need_by_column_and_by_name():
    async with opened() as terminal:
        await terminal.press("right", "right", "s")
        assert "sorted by working with values" in terminal.text
        await terminal.press("end")
        assert heatmap(terminal)[-1][0] == "Ada"  # not met yet comes after the weakest and the strongest
        await terminal.press("s")
        assert [row[0] for row in heatmap(terminal)][:3] == ["Ada", "Ben", "Cleo"]
        await terminal.press("s")
        assert "sorted by need" in terminal.text


async def test_filters_by_assignment():
    async with opened() as terminal:
        await terminal.press("a", "down", "enter")
        await terminal.shows("2 problems")
        assert "Week 1" in terminal.lines[0]
        await terminal.press("right", "right", "k")
        assert "adding up" in terminal.text
        assert "cutting text" not in terminal.text
        await terminal.press("a", "enter")
        await terminal.shows("4 problems")


async def test_names_are_hidden_on_every_screen_and_in_comments():
    async with opened() as terminal:
        await terminal.press("enter", "n")
        for keys in [(), ("tab", "enter"), ("d",), ("k",), ("down",), ("slash",), ("escape",) * 4]:
            await terminal.press(*keys)
            assert not re.search(rf"\b({'|'.join(NAMES)})\b", terminal.text)
            assert "NAMES HIDDEN" in terminal.text or keys == ("slash",)
        assert heatmap(terminal)[0][0] == "Student"
        await terminal.press("n")
        assert heatmap(terminal)[0][0] == "Ada"


async def test_search_finds_students_and_kcs():
    async with opened() as terminal:
        await terminal.press("slash", *"nun", "enter")
        assert re.match(r" Student +Núñez", terminal.lines[0])
        await terminal.press("slash", *"zz")
        assert "No student or KC has that name" in terminal.text
        await terminal.type("adding")
        assert re.match(r" KC 2 +adding up", terminal.lines[0])


async def test_help_notes_and_themes():
    async with opened() as terminal:
        await terminal.press("question_mark")
        assert "the chance that you get" in terminal.text
        await terminal.press("escape", "i")
        assert "Left out, no student: 2." in terminal.text
        assert "A note from the reader." in terminal.text
        await terminal.press("escape", "escape", "l")
        assert "Class mean" in terminal.text
        assert not terminal.app.current_theme.dark


async def test_the_mouse_selects_and_then_opens():
    async with opened() as terminal:
        await terminal.click("Cleo")
        assert "▸Cleo" in terminal.text
        await terminal.click("Cleo")
        assert re.match(r" Student +Cleo", terminal.lines[0])
        await terminal.press("escape")
        await terminal.click("working ")
        await terminal.click("working ")
        await terminal.click("2 adding up")
        await terminal.click("2 adding up")
        assert re.match(r" KC 2 +adding up", terminal.lines[0])


async def test_a_large_class_scrolls_and_a_narrow_terminal_pans():
    app = fixed_app(names=[f"a-student-with-a-long-id-{n}" for n in range(500)])
    async with opened(app, size=(38, 24)) as terminal:
        assert "→" in terminal.text
        await terminal.press("end", "right", "right")
        assert "←" in terminal.text
        assert re.search(r"┃ +values", terminal.text)
        assert "▸a-student" in terminal.text


@pytest.mark.parametrize("size", [(80, 24), (20, 6)])
async def test_a_simulated_class_is_marked_on_every_screen(size):
    async with opened(fixed_app(simulated=True), "SIMULATED", size) as terminal:
        for keys in [("k", "enter"), ("k",)]:
            await terminal.press(*keys)
            assert "SIMULATED"[: size[0] // 4] in terminal.lines[0]


async def test_a_click_on_the_line_of_keys_presses_that_key():
    async with opened() as terminal:
        await terminal.click("Sort")
        assert "sorted by need" not in terminal.text

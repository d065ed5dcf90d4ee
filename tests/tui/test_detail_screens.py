"""The Student, Submission and KC screens."""

import re

import pytest

from kc_core.model.folder import load_model, save_model
from tests.tui.driver import fixed_app, opened
from tests.tui.fixed_class import BOUNDS, HOSTILE, NAMES, fixed_model


async def test_a_student_who_is_weak_in_one_kc_and_has_not_met_others():
    async with opened() as terminal:
        await terminal.press("enter")
        assert "Practise next: atLeast · not passed yet; practises comparing with a bound" in terminal.text
        assert re.search(r"comparing with a.* 22% weak", terminal.text)
        assert re.search(r"working with valu… +not met yet", terminal.text)
        assert sum(line.count("✗") for line in terminal.lines[-11:-2]) == 12
        assert sum(line.count("◆") for line in terminal.lines[-11:-2]) == 4
        assert "◆ stuck" in terminal.lines[-2]
        assert "50% behind everywhere" in terminal.text
        assert "Needs help: stuck on oldEnough" in terminal.text
        await terminal.press("end", "c")
        assert "Not met yet: no evidence either way" in terminal.text
        assert "Mastery over time: working with values" in terminal.text


async def test_the_evidence_is_listed_and_leads_to_the_code():
    async with opened(size=(140, 36)) as terminal:
        await terminal.press("slash", *"fay", "enter", "down", "down")
        assert re.search(r"comparing with a bound .* 55% learning", terminal.text)
        assert "mastery is likely 32 to 76%" in terminal.text
        assert (
            re.findall(r"(?:failed 75%|passed) +(right|wrong)", terminal.text) == ["wrong", "right"] * 2 + ["right"] * 2
        )
        assert "Trajectory" in terminal.line_with("Mastery over time")
        await terminal.press("enter", "down", "enter")
        assert "✓ passed · Fay · atLeast" in terminal.lines[0]
        assert "Evidence for: comparing with a bound · adding up" in terminal.text
        await terminal.shows("passes all 36 examples")


async def test_the_reason_stands_in_place_of_a_trajectory():
    async with opened(fixed_app(no_trajectory="There is no attempt history.")) as terminal:
        await terminal.press("enter")
        assert "There is no attempt history." in terminal.text
        assert "✗" not in "".join(terminal.lines[-11:])


async def test_a_submission_with_its_attention_hint_and_difference():
    async with opened() as terminal:
        await terminal.press("slash", *"ben", "enter", "tab", "enter")
        await terminal.shows("Hint, line 3:")
        assert re.search(r"a +3▸ +return n > limit;", terminal.text)
        assert "expected true" in " ".join(re.findall(r"\w+", terminal.text))
        await terminal.press("tab", "end")
        assert re.search(r"a .* 90% comparing with a bound", terminal.text)
        await terminal.press("d")
        assert "This is the first attempt." in terminal.text
        await terminal.press("right")
        assert re.search(r"- +3 +return n > limit;.*\n.*\+ +3 +return n >= limit;", terminal.text)
        await terminal.press("right")
        assert "Attempt 2 of 2" in terminal.text


async def test_a_kc_leads_from_its_mistakes_to_submissions_and_students():
    async with opened() as terminal:
        await terminal.press("k", "k")
        assert "9 went wrong of the 12 who met it; 3 weak" in terminal.text
        assert "Good learning" in terminal.text
        assert "1 (12)" in terminal.text
        assert "AFM fit" in terminal.text
        assert "Problems: atLeast" in terminal.text
        assert re.search(r"▸9 students stop a range one short", terminal.text)
        await terminal.press("enter")
        assert "Ada · atLeast" in terminal.lines[0]
        await terminal.press("m")
        assert "Ben · atLeast" in terminal.lines[0]
        assert "alike: 2 of 32" in terminal.text
        await terminal.press("escape", "end", "enter", "enter")
        assert re.match(r" Student +Ada", terminal.lines[0])


async def test_a_small_class_has_too_little_data():
    async with opened(fixed_app(names=NAMES[:1])) as terminal:
        await terminal.press("k", "k")
        assert "Too little data" in terminal.text
        assert "No learning curve" in terminal.text


async def test_renaming_a_kc_saves_it_in_the_model(tmp_path):
    save_model(fixed_model(), tmp_path / "model")
    async with opened(fixed_app(tmp_path / "model")) as terminal:
        await terminal.press("k", "k", "e")
        await terminal.type("adding up")
        assert "would both be called" in " ".join(re.findall(r"\w+", terminal.text))
        await terminal.type("a[i]")
        assert "a[i]" in terminal.lines[0]
        await terminal.press("escape")
        assert "1 a[i]" in terminal.text
    assert load_model(tmp_path / "model").kcs.get(BOUNDS).name == "a[i]"


@pytest.mark.parametrize("name", HOSTILE)
async def test_names_and_code_stay_text(name):
    shown = re.sub("[\x1b\x07]", "\ufffd", name)
    model = fixed_model((f"{shown}1", "[/]", "[b"))
    async with opened(fixed_app(names=[name, *NAMES], title=name, model=model), size=(160, 40)) as terminal:
        for keys in [("k",), ("enter",), ("tab", "enter"), ("k",), ("slash",)]:
            await terminal.press(*keys)
            assert terminal.text.count(shown) >= 2
            assert "\x1b" not in terminal.text

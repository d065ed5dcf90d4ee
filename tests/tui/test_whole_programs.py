"""A submission of several files."""

import re
from pathlib import Path

from kc_core.exports.submissions import Export, Person, Submission
from kc_core.java.syntax import Span
from kc_core.mastery.attempts import Attempt, Standing
from kc_core.mastery.summary import summarise
from kc_tui.app import ClassApp
from kc_tui.classroom import Classroom, Request
from kc_tui.feedback import in_file
from tests.tui.driver import opened
from tests.tui.fixed_class import TOPIC_OF, fixed_model

MAIN = "class Main {\n  public static void main(String[] words) { new ReedLimits().atLeast(1, 2); }\n}"
LIMITS = "class ReedLimits {\n  boolean atLeast(int n, int limit) {\n    return n > %s;\n  }\n}"


def submission(number, bound):
    files = ("Main.java", MAIN), ("ReedLimits.java", LIMITS % bound)
    return Submission("7", "lab", number, "\n".join(dict(files).values()), 0, False, files=files)


async def test_each_file_is_shown_and_the_hint_names_its_file_and_line():
    submissions = submission(1, "limt"), submission(2, "limit")
    export = Export("class", submissions, people={"7": Person("7", "Ann Reed")})
    attempts = {"7": [Attempt(one, "atLeast", Standing.EVIDENCE, False, 0) for one in submissions]}
    classroom = Classroom(Request(Path("class.csv")), fixed_model(), summarise(export, attempts, TOPIC_OF, {}, None))
    async with opened(ClassApp(classroom.request, lambda *_: classroom), size=(160, 40)) as terminal:
        await terminal.press("enter", "tab", "enter")
        await terminal.shows("Does not compile, ReedLimits.java line 3")
        assert re.search(r"Main\.java.*\n.* 1  class Main", terminal.text)
        await terminal.press("right")
        await terminal.shows("Hint, ReedLimits.java line 3")
        assert re.search(r" 3▸ +return n > limit;", terminal.text)
        await terminal.press("n")
        assert "Hint, ····Limits.java line 3" in terminal.text
        await terminal.press("d")
        assert re.search(r"- +3 +return n > limt;.*\n.*\+ +3 +return n > limit;", terminal.text)
        assert "Reed" not in terminal.text


def test_a_span_of_the_code_is_found_in_its_file():
    whole = submission(1, "limit")
    start = whole.code.index("return")
    assert in_file(whole, Span(start, start + 6)) == (1, Span(LIMITS.index("return"), LIMITS.index("return") + 6))
    cut = Submission("7", "lab", 1, whole.code[10:], 0, False, files=whole.files)
    assert in_file(cut, Span(0, 1)) is None

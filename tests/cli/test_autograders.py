"""The formats as their readers parse them: Gradescope's results.json, and the Actions runner's commands."""

import json
import re

import pytest

from kc_core.cli.checking.files import Checker
from tests.commands import kc

MARKUP = "<script>alert(1)</script> ##[error]x 100%0A::add-mask::y"
CODE = f"""class Quiz {{
    boolean isRight(String answer) {{
        return answer == "{MARKUP}";
    }}
}}
"""


@pytest.fixture(autouse=True)
def submission(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    (tmp_path / "a,b").mkdir()
    (tmp_path / "a,b/Quiz.java").write_text(CODE)


def graded(tmp_path, results, *options):
    path = tmp_path / "results.json"
    path.write_text(results if isinstance(results, str) else json.dumps(results))
    assert kc("check", ".", "--format", "gradescope", "--out", path, *options).code == 0
    return path.read_text()


def commands(out):
    """Split and unescaped as the runner does it."""
    for line in out.splitlines():
        name, properties, message = re.fullmatch(r"::(\w+) (.*?)::(.*)", line).groups()
        pairs = (pair.split("=", 1) for pair in properties.split(","))
        unescaped = {key: value.replace("%3A", ":").replace("%2C", ",") for key, value in pairs}
        yield name, unescaped, message.replace("%0D", "\r").replace("%0A", "\n").replace("%25", "%")


def test_new_results_have_the_required_score_and_hints_as_plain_text():
    ran = kc("check", ".", "--format", "gradescope")
    results = json.loads(ran.out)
    [entry] = results["tests"]
    assert (ran.code, results["score"], entry["output_format"]) == (0, 0, "text")
    assert MARKUP in entry["output"]
    assert "output" not in results


@pytest.mark.parametrize("total", [{}, {"score": 7.5}])
def test_hints_join_existing_results_once_and_change_no_score(tmp_path, total):
    before = {"visibility": "after_due_date", "tests": [{"name": "sums", "score": 2.5, "max_score": 4}], **total}
    after = json.loads(graded(tmp_path, graded(tmp_path, before)))
    *tests, entry = after["tests"]
    assert after | {"tests": tests} == before
    assert (entry.get("score"), "visibility" in entry) == (None if total else 0, False)


@pytest.mark.parametrize("results", ['{"score": ', "[]", "{}", '{"tests": [1]}'])
def test_results_that_the_grader_left_broken_stay_as_they_are(tmp_path, results):
    assert graded(tmp_path, results) == results


def test_a_failure_of_kc_never_fails_the_grader(tmp_path, monkeypatch):
    assert graded(tmp_path, '{"score": 3}', "--model", "nowhere") == '{"score": 3}'
    monkeypatch.setattr(Checker, "check", lambda *_: 1 / 0)
    assert graded(tmp_path, '{"score": 3}') == '{"score": 3}'
    ran = kc("check", ".", "--format", "github")
    assert (ran.code, [name for name, _, _ in commands(ran.out)]) == (0, ["notice"])


def test_every_line_is_an_annotation_and_students_text_stays_text(tmp_path):
    (tmp_path / "a,b/1.in").write_text("")
    (tmp_path / "a,b/1.out").write_text("fine")
    main = f'class Quiz {{\n public static void main(String[] a) {{\n  System.out.print("{MARKUP}");\n }}\n}}'
    (tmp_path / "a,b/Quiz.java").write_text(main)
    ran = kc("check", ".", "--format", "github")
    [(name, properties, message)] = commands(ran.out)
    assert (ran.code, ran.err, name) == (0, "", "warning")
    assert (properties["file"], properties["line"]) == ("a,b/Quiz.java", "3")
    assert MARKUP in message

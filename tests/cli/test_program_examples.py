"""`kc train` and `kc examples` on whole programs."""

import json
import shutil

import pytest

from tests.commands import kc, refused, succeeds
from tests.course.test_classes import TANK

DOUBLER = """
import java.util.Scanner;
class Doubler {
    public static void main(String[] args) {
        System.out.println("Number?");
        System.out.println("Twice that is " + 2 * new Scanner(System.in).nextInt());
    }
}
"""
DICE = "class Dice { public static void main(String[] args) { System.out.println(Math.random()); } }"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    write(folder / "s", {"tank/Tank.java": TANK, "doubler/Doubler.java": DOUBLER, "dice/Dice.java": DICE})
    return folder, succeeds("train", "--solutions", folder / "s", "--out", folder / "m", "--jobs", "1")


@pytest.fixture
def course(trained, tmp_path, monkeypatch):
    shutil.copytree(trained[0], tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def examples(*arguments):
    return succeeds("examples", *arguments, "--model", "m")


def shown(problem):
    reports = json.loads(kc("check", problem, "--model", "m", "--format", "json").out)
    return [hint["example"] or hint["message"] for report in reports for hint in report["hints"]]


def test_training_lists_what_it_leaves_alone(trained):
    assert "dice: " in trained[1].partition("left alone")[2]


def test_listing(course):
    assert "call sequences from 1 reference solution" in examples()
    assert "Asks for: Tank.drain(int)" in examples("list", "tank")
    assert "t = new Tank(1); t.getLevel() returns 1\n" in examples("list", "tank")
    assert "typing 1 prints Twice that is 2\n" in examples("list", "doubler")
    assert "whole program" in refused("examples", "narrow", "tank", "n > 0", "--model", "m")
    assert "is not an example" in refused("examples", "remove", "tank", "empty", "--model", "m")


@pytest.mark.parametrize(
    ("problem", "file", "code"),
    [
        ("tank", "Tank.java", TANK.replace("> level", ">= level")),
        ("doubler", "Doubler.java", DOUBLER.replace("2 *", "3 *")),
    ],
    ids=["sequence", "session"],
)
def test_the_example_that_a_hint_shows_can_be_removed(course, problem, file, code):
    write(course / problem, {file: code})
    [example] = shown(problem)
    examples("remove", problem, example)
    assert example not in shown(problem)


def test_a_removed_method_is_not_asked_for_after_later_training(course):
    examples("remove", "tank", "getLevel")
    succeeds("train", "--solutions", "s", "--from", "m", "--out", "m", "--jobs", "1")
    assert "Tank.getLevel" not in examples("list", "tank")
    assert "Tank.drain" in examples("list", "tank")

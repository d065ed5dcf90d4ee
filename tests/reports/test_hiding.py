"""--hide-names: no name in any output, and no way from a roster to the numbers."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import pytest

from kc_core.exports.submissions import Export, Person, Submission
from kc_core.presentation.privacy import Disguise, aliases
from tests.commands import kc
from tests.exports.formats import write_tree

NAMES = [("Ann", "Reed"), ("Björn", "Stone"), ("Ida", "Vale")]


def signed(first, last, bound):
    return f"""package {(first[0] + last).lower()}; // mine, says Nickname
    class {first}{last}_Sum {{
        int sortaSum(int {first.lower()}, int b) {{
            String by = "{last.upper()}, {first}";
            return {first.lower()} + b >= 10 && {first.lower()} + b {bound} 19 ? 20 : {first.lower()} + b;
        }}
    }}"""


@pytest.mark.parametrize("command", ["report", "attempts", "mastery", "qmatrix", "datashop", "predictions"])
def test_no_name_is_in_any_output(tmp_path, command):
    files = {"roster.csv": "Name\nAnn Reed\nBjörn Stone\nOlo Finch\n"}
    for first, last in NAMES:
        for attempt, bound in enumerate(["<", "<="], 1):
            files[f"Reed and Stone/{first} {last}/{last}Lab/try{attempt}/{first}{last}_Sum.java"] = signed(
                first, last, bound
            )
    write_tree(tmp_path, files)
    words = ["report"] if command == "report" else ["export", command]
    options = "--roster", tmp_path / "roster.csv", "--hide-names", "--jobs=1", "--layout=student/problem/attempt"
    ran = kc(*words, tmp_path / "Reed and Stone", "--out", tmp_path / "out", *options)
    assert ran.code == 0, ran.err
    text = (tmp_path / "out").read_text("utf-8-sig") + ran.err
    assert not re.findall(r"\bann|reed|björn|stone|\bida|vale|finch|nickname", text, re.I)
    assert "···Lab" in text or command == "mastery"


def export_of(code, people):
    submissions = tuple(Submission(key, "p", 1, code(key), 1, True) for key in people)
    return Export("class", submissions, people=people)


def test_the_numbers_follow_the_code_and_not_the_names():
    people = {f"s{number}": Person() for number in range(40)}
    one, again, other = (aliases(export_of(lambda key, text=text: text, people)) for text in "aab")
    assert one == again
    assert sum(one[key] == other[key] for key in people) < 6


@pytest.mark.parametrize(
    ("person", "code", "masked"),
    [
        (
            Person("7", "Núñez, Ann"),
            "class NunezANN_1 { int annex, mynunez; }",
            "class ········_1 { int annex, ·······; }",
        ),
        (Person("7", "Ann Reed"), 'p("annreedhomework areed", 7)', 'p("··············· ·····", 7)'),
        (Person("7", "reedann"), "class AnnReed { int reed, red; }", "class ······· { int ····, red; }"),
        (Person("20261234", email="x.yz@uni.edu"), 'A20261234 "x.yz@uni.edu"', 'A········ "············"'),
        (Person("7", "王伟"), "int 王伟; /* it's", "int ··; /* ····"),
        (Person("7", "Max Long"), "int max; long n; class MaxLong {}", "int max; long n; class ······· {}"),
    ],
)
def test_names_are_masked_in_every_spelling(person, code, masked):
    people = {"7": person} | {f"s{number}": Person() for number in range(3)}
    export = export_of(lambda key: code if key == "7" else f"int max = {key[1]};", people)
    assert Disguise(export, renumber=False).masked(code) == masked


def test_any_new_kind_of_result_is_masked_or_refused():
    class Pair(NamedTuple):
        words: frozenset[str]

    @dataclass(frozen=True)
    class Result:
        by_label: dict[str, list[Pair]]

    disguise = Disguise(export_of(str, {"7": Person("7", "Ann Reed")}), renumber=True)
    assert disguise.masked(Result({"Ann's": [Pair(frozenset({"Reed"}))]})) == Result(
        {"···'s": [Pair(frozenset({"····"}))]}
    )
    with pytest.raises(TypeError, match="names cannot be hidden"):
        disguise.masked([b"Ann"])

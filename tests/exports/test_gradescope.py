import pytest
import yaml

from kc_core.exports.options import AmbiguousScale
from kc_core.exports.reader import ReadOptions, read_export
from tests.exports.formats import write_tree, zipped
from tests.exports.test_projects import homework, twice


def entry(names, day, tests, history=()):
    return {
        ":submitters": [{":name": name, ":sid": sid} for name, sid in names],
        ":created_at": f"2026-02-{day:02} 10:00:00.000000000 Z",
        ":score": 99.0,
        ":results": {"tests": [{"name": name, "score": score, "max_score": 5} for name, score in tests]},
        ":history": list(history),
    }


def gradescope(folder, entries, code=twice):
    files = {f"submission_{n}/Work.java": code(f"v{n}") for n in range(len(entries))}
    files["submission_metadata.yml"] = "...\n".join(yaml.dump({f"submission_{n}": e}) for n, e in enumerate(entries))
    return zipped(write_tree(folder / "lab", files))


def test_gradescope_history_groups_and_namesakes(tmp_path):
    entries = [
        entry([("Ann", 1)], 3, [("a", 5), ("b", 5)], [entry([], 2, [("a", 5), ("b", 0)]), entry([], 1, [("a", 0)])]),
        entry([("Bo", 2), ("Bo", 3)], 1, [("a", 5), ("b", 2.5)]),
    ]
    export = read_export(gradescope(tmp_path, entries))
    assert [(export.name_of(s.student), s.time.day, s.score, s.code) for s in export.submissions] == [
        ("Ann", 1, 0, ""),
        ("Ann", 2, 0.5, ""),
        ("Ann", 3, 1, twice("v0")),
        ("Bo (2)", 1, 0.75, twice("v1")),
        ("Bo (3)", 1, 0.75, twice("v1")),
    ]


def test_gradescope_tests_score_the_methods_that_they_name(tmp_path):
    entries = [entry([("Ann", 1)], 1, [("testSum", 5), ("test_sum_even", 1)]), entry([("Bo", 2)], 1, [("style", 0)])]
    export = read_export(gradescope(tmp_path, entries, homework))
    assert [(s.problem, s.score) for s in export.submissions] == [
        ("sum", 1),
        ("sumEven", 0.2),
        ("sum", None),
        ("sumEven", None),
    ]


def test_gradescope_without_tests_asks_for_the_maximum(tmp_path):
    path = gradescope(tmp_path, [entry([("Ann", 1)], 1, [])])
    with pytest.raises(AmbiguousScale):
        read_export(path)
    assert read_export(path, ReadOptions(max_score=110)).submissions[0].score == 0.9


def marks(*tests, **results):
    fields = ("score", "max_score", "status")
    listed = [
        {"name": f"t{at}"} | {k: v for k, v in zip(fields, test, strict=False) if v is not None}
        for at, test in enumerate(tests)
    ]
    return {"tests": listed, **results}


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        pytest.param([marks(score=0), marks(score=0), None], [(None, None)] * 3, id="no autograder"),
        pytest.param(
            [marks((1, 1), (1, 1), score=100), marks((1, 1), (0, 1), score=50)],
            [(1, True), (0.5, False)],
            id="scaled up",
        ),
        pytest.param([marks((50, 50), score=9), marks((25, 50), score=5)], [(1, True), (0.5, False)], id="scaled down"),
        pytest.param(
            [marks((2, None, "passed"), (2, 2)), marks((0, None, "failed"), (2, 2))],
            [(1, True), (0.5, False)],
            id="no maximum",
        ),
        pytest.param([marks((None, None, "passed"), (None, None, "failed"))], [(0.5, False)], id="statuses alone"),
        pytest.param([marks((5, 5), (0, None, "failed"))], [(1, False)], id="a failed test that nobody passed"),
        pytest.param([marks((10, 5), (0, 5))], [(0.5, False)], id="extra credit"),
        pytest.param([marks((5, 5), (-2, 0, "failed"), score=3)], [(1, True)], id="late penalty"),
        pytest.param(
            [marks((5, 5)), marks(score=0), None],
            [(1, True), (0, False), (None, None)],
            id="did not compile, did not run",
        ),
    ],
)
def test_scores(tmp_path, runs, expected):
    entries = [entry([("Ann", at)], 1, []) | {":results": run, ":score": 0} for at, run in enumerate(runs)]
    assert [(s.score, s.passed) for s in read_export(gradescope(tmp_path, entries)).submissions] == expected


def test_marks_given_by_hand(tmp_path):
    entries = [entry([("Ann", mark)], 1, []) | {":results": marks(score=0), ":score": mark} for mark in (0, 4, 10)]
    export = read_export(gradescope(tmp_path, entries), ReadOptions(max_score=10))
    assert [s.score for s in export.submissions] == [None, 0.4, 1]

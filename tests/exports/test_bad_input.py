"""Whatever the bytes, the reader gives submissions or a message, within its limits, and changes nothing."""

import contextlib
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kc_core.errors import ExportError, KcError, LimitError
from kc_core.exports.columns import ROLES
from kc_core.exports.reader import ReadOptions, read_export
from kc_core.exports.submissions import Submission
from kc_core.files import decode
from kc_core.java.syntax import MAX_SOURCE_CHARACTERS
from tests.exports.formats import FORMATS, read_rows, write_table, write_tree
from tests.exports.test_gradescope import entry, gradescope

TABLE = "student,problem,code,score\nann,p,int f() {},1\n"
SUBMISSIONS = [
    Submission(student, "p", attempt, "int f(int n) {\n return n; }", 0.5, False, "w", datetime(2026, 1, 20 + attempt))
    for student in ("ann", "bob")
    for attempt in (1, 2)
]
CELLS = st.one_of(
    st.text(max_size=12),
    st.floats().map(str),
    st.sampled_from(
        ["", "1", "0/0", "5/-1", "1e308", "1e-320", "50%", "pass", "31/31/31", "1/2/26", "0001-01-01T00:00+14:00"]
    ),
)


def check_reads_or_refuses(path):
    with contextlib.suppress(KcError):
        submissions = read_export(path).submissions
        assert all(s.student and s.problem and (s.score is None or 0 <= s.score <= 1) for s in submissions)
        assert len({(s.student, s.problem, s.attempt) for s in submissions}) == len(submissions) > 0


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    """Each sample's path, with the file to damage in it."""
    paths = [Path(write(tmp_path_factory.mktemp("sample"), SUBMISSIONS)) for write in FORMATS]
    paths.append(
        Path(gradescope(tmp_path_factory.mktemp("sample"), [entry([("Ann", 1)], 1, [("t", 5)])])).with_name("lab")
    )
    return [(path, file) for path in paths for file in sorted(path.rglob("*.*") if path.is_dir() else [path])]


@settings(max_examples=400)
@given(st.data())
def test_damaged_files(samples, data):
    path, file = data.draw(st.sampled_from(samples))
    content = damaged = file.read_bytes()
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(damaged)))
        new = data.draw(st.binary(max_size=4) | st.text('",;\n[]{}:&*-', max_size=3).map(str.encode))
        damaged = damaged[:start] + new + damaged[start + data.draw(st.sampled_from([0, len(new), 20, 10**6])) :]
    file.write_bytes(damaged)
    try:
        check_reads_or_refuses(path)
    finally:
        file.write_bytes(content)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(sorted(set(ROLES) - {"student", "problem", "code"})), max_size=3),
    st.lists(st.lists(CELLS, min_size=3, max_size=3), max_size=3),
)
def test_arbitrary_cells(tmp_path_factory, roles, cells):
    rows = [["student", "problem", "code", *roles], *(["a", "p", "x", *row[: len(roles)]] for row in cells)]
    check_reads_or_refuses(write_table(tmp_path_factory.getbasetemp() / "cells.csv", rows))


@given(st.text("é€≤“ñ王😀 ;\n", max_size=6), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_misread(comment, encoding):
    code = f"int f(int a) {{ return a <= 1 || x[a] != 3; }} // {comment}"
    assert decode(code.encode(encoding)) == code


def test_other_encodings_keep_their_code():
    assert decode("// José, 5 €\nint x;".encode("cp1252")) == "// José, 5 €\nint x;"
    assert decode("// 課題、\nint x;".encode("shift_jis")).endswith("\nint x;")


def test_an_archive_writes_nothing(tmp_path):
    (tmp_path / "in").mkdir()
    with zipfile.ZipFile(path := tmp_path / "in" / "class.zip", "w") as archive:
        archive.writestr("../class.csv", TABLE)
    before = path.read_bytes()
    assert len(read_export(path).submissions) == 1
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "in", path]
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["class.zip", "class.xlsx"])
def test_an_archive_that_unpacks_to_far_more_than_its_size(tmp_path, name):
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("class.csv", "\n" * 9_000_000)
    with pytest.raises(LimitError, match="200 times its size"):
        read_export(tmp_path / name)


def test_the_size_limit_counts_all_files_and_can_be_raised(tmp_path):
    write_tree(tmp_path, {f"s{n}/p/A.java": f"// {n}" + " " * 400_000 for n in range(3)})
    with pytest.raises(LimitError, match=r"limit of 1 MB.*--size-limit"):
        read_export(tmp_path, ReadOptions(size_limit=1))
    assert len(read_export(tmp_path, ReadOptions(size_limit=2)).submissions) == 3


def test_a_flood_of_tiny_rows_counts_against_the_size_limit(tmp_path):
    write_tree(tmp_path, {"class.csv": "student,problem,code\n" + "a\n" * 20_000})
    with pytest.raises(LimitError, match="limit of 1 MB"):
        read_export(tmp_path, ReadOptions(size_limit=1))


def test_one_huge_submission_does_not_stop_the_class(tmp_path):
    rows = [
        ["student", "problem", "code", "score"],
        ["a", "p", "x" * (MAX_SOURCE_CHARACTERS + 1), 0],
        ["b", "p", "y", 1],
    ]
    export = read_rows(tmp_path, rows)
    assert [s.code for s in export.submissions] == ["", "y"]
    assert any("past the limit" in note for note in export.notes)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("submission_metadata.yml", "a: " + "[" * 200, "nested deeper"),
        ("submission_metadata.yml", f"a:\n  history: &h [{'x,' * 900}]\n  submitters: *h", "uses aliases"),
        ("class.jsonl", "[" * 100_000, "not JSON Lines"),
        ("class.csv", "a," * 5_000, "1,000 columns"),
        ("class.jsonl", "".join(f'{{"k{n}": 1}}' for n in range(5_000)), "1,000 columns"),
        ("class.zip", "not a zip", "cannot open class.zip"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals(tmp_path, name, content, message):
    with pytest.raises(KcError, match=message):
        read_export(write_tree(tmp_path, {name: content}) / name)


def test_a_missing_or_empty_export(tmp_path):
    with pytest.raises(ExportError, match="was not found"):
        read_export(tmp_path / "class.csv")
    with pytest.raises(ExportError, match="no table and no Java file"):
        read_export(tmp_path)

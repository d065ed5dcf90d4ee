"""kc export and kc report, as commands."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from kc_core.cli.app import main
from kc_core.exports.reader import read_export
from kc_tui.demo import demo_path
from tests.exports.formats import HEADINGS, progsnap2_table, rows_of, write_table


@pytest.fixture(scope="module")
def submissions():
    everything = read_export(demo_path()).submissions
    return [one for one in everything if one.student == everything[0].student and one.assignment <= "week 4"]


@pytest.fixture
def export(tmp_path, submissions):
    return write_table(tmp_path / "class.csv", [HEADINGS, *rows_of(submissions)])


def kc(*arguments):
    with pytest.raises(SystemExit) as stop:
        main([*map(str, arguments), "--jobs=1"])
    return stop.value.code


def test_predictions_have_a_row_for_each_attempt(export, submissions, tmp_path):
    assert kc("export", "predictions", export, "--out", tmp_path / "new" / "out.csv") == 0
    headings, *rows = csv.reader(io.StringIO((tmp_path / "new" / "out.csv").read_text("utf-8-sig")))
    assert headings == ["SubjectID", "ProblemID", "Attempt", "Predicted"]
    assert [row[:3] for row in rows] == [[s.student, s.problem, str(s.attempt)] for s in submissions]
    assert all(0 <= float(row[3]) <= 1 for row in rows)


@pytest.mark.parametrize("command", [("export", "mastery"), ("export", "qmatrix"), ("export", "datashop"), ("report",)])
@pytest.mark.parametrize("oddity", ["duplicate rows", "all passes", "one problem", "missing code"])
def test_odd_exports_of_one_student(command, oddity, submissions, tmp_path, capsys):
    rows = rows_of(submissions)
    rows = {
        "duplicate rows": rows + rows,
        "all passes": [row for row in rows if row[4] == "1.0"],
        "one problem": [row for row in rows if row[1] == rows[0][1]],
        "missing code": [[*rows[0][:-1], ""], *rows[1:]],
    }[oddity]
    assert kc(*command, write_table(tmp_path / "class.csv", [HEADINGS, *rows]), "--out", "-") == 0
    out, err = capsys.readouterr()
    assert len(out.splitlines()) > 1
    assert ("a copy of another row" in err) == (oddity == "duplicate rows")
    assert ("no code for 1 attempt" in err) == (oddity == "missing code")


def test_unknown_problems_give_no_made_up_mastery(tmp_path, capsys):
    rows = [["student", "problem", "code", "score"], ["a", "1", "long cube(long n) { return n * n * n; }", 1]]
    assert kc("export", "mastery", write_table(tmp_path / "class.csv", rows), "--out", tmp_path / "out.csv") == 2
    assert "kc train" in capsys.readouterr().err
    assert not (tmp_path / "out.csv").exists()


def test_the_export_is_never_overwritten(export, submissions, tmp_path, capsys):
    folder = progsnap2_table(tmp_path, submissions)
    before = export.read_bytes()
    os.link(export, tmp_path / "alias.csv")
    main_table = folder / "Data" / "MainTable.csv"
    for source, out in [
        (export, export),
        (export, tmp_path / "alias.csv"),
        (folder, main_table),
        (main_table, main_table.with_name("x")),
    ]:
        assert kc("report", source, "--out", out) == 2
        assert "only ever read" in capsys.readouterr().err
    assert export.read_bytes() == before


def test_a_full_disk_leaves_the_old_file_whole(export, tmp_path, monkeypatch, capsys):
    (out := tmp_path / "out.csv").write_text("old")

    def write_half(path, content):
        with path.open("wb") as file:
            file.write(content[: len(content) // 2])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    assert kc("export", "mastery", export, "--out", out) == 2
    assert "No space left" in capsys.readouterr().err
    assert out.read_text() == "old"
    assert sorted(tmp_path.iterdir()) == [export, out]


def test_a_closed_pipe_ends_quietly(export):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "kc_core.cli", "export", "mastery", export, "--out", "-"]
    said = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True, check=False).stderr
    os.close(writing)
    assert "full marks" in said
    assert "Error" not in said
    assert "pipe" not in said

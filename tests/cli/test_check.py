import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from kc_core.cli.app import main
from kc_core.model.folder import save_model
from kc_core.model.manifest import Depth
from tests.hints.course import FARE, small_model

WRONG = FARE.replace("age < 5", "age <= 5")


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    """Runs kc check in a starter repository that holds the small model."""
    save_model(small_model(), tmp_path / ".kc")
    monkeypatch.chdir(tmp_path)

    def run(content, *arguments):
        (tmp_path / "Bus.java").write_bytes(content if isinstance(content, bytes) else content.encode())
        with pytest.raises(SystemExit) as stopped:
            main(["check", "Bus.java", *arguments])
        return stopped.value.code, *capsys.readouterr()

    return run


def test_a_hint_is_shown_as_a_compiler_would(check):
    code, out, _ = check(WRONG.replace("    ", "\t"))
    assert code == 1
    assert out.startswith("Bus.java:2:6: warning: busFare(5, false) returns 0; expected 3.")
    assert out.splitlines()[1:5] == [
        "    2 |     if (age <= 5) {",
        "      |         ^~~~~~~~",
        "  fix: Change `age <= 5` to `age < 5`",
        "    2 |     if (age < 5) {",
    ]


def test_working_code_exits_with_zero_and_says_what_was_checked(check):
    assert check(FARE) == (0, "Bus.java:1:5: busFare: passes all 180 examples\n", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_json_is_the_same_however_the_file_was_saved(check, encoding):
    _, out, _ = check(f"// café\n{WRONG}".replace("\n", "\r\n").encode(encoding), "--format", "json")
    [hint] = json.loads(out)[0]["hints"]
    assert hint["range"] == {"start": {"line": 3, "column": 9}, "end": {"line": 3, "column": 17}}
    assert (hint["pattern"], hint["pattern_source"], hint["fix"]["edits"][0]["text"]) == ("age < 5", "search", "<")


def test_the_instructors_depth_is_honoured(check, tmp_path):
    save_model(small_model().updated(depth=Depth.PATTERN), tmp_path / ".kc")
    _, out, _ = check(WRONG, "--depth", "fix")
    assert "age ___ 5" in out
    assert "fix:" not in out


def test_escape_sequences_in_code_stay_text(check):
    _, out, _ = check(WRONG.replace("5) {", "5) { // \x1b[2J"))
    assert "\ufffd[2J" in out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xca\xfe\xba\xbe\0\0", "binary"),
        (b" " * 50_000_000, "limit of 1,000,000 characters"),
        ("int f() { return " + "(" * 5000 + "1" + ")" * 5000 + "; }", "nested deeper"),
    ],
    ids=["binary", "huge", "deep"],
)
def test_a_file_that_cannot_be_checked_is_named_with_the_cause(check, content, cause):
    code, _, err = check(content)
    assert code == 2
    assert "Bus.java" in err
    assert cause in err


def test_an_empty_file_is_no_error(check):
    assert check("") == (0, "Bus.java: no method to check\n", "")


def test_one_missing_file_does_not_stop_the_others(check):
    code, out, err = check(WRONG, "Gone.java")
    assert (code, err) == (2, "kc: Gone.java: No such file or directory\n")
    assert "warning" in out


def test_a_closed_pipe_ends_quietly(check):
    check(WRONG)
    command = [sys.executable, "-m", "kc_core.cli", "check", "Bus.java"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_checking_working_code_imports_nothing_heavy(check):
    check(FARE)
    command = [sys.executable, "-X", "importtime", "-m", "kc_core.cli", "check", "Bus.java"]
    imported = {
        line.split("|")[-1].strip()
        for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "kc_core.hints.hinter" in imported
    assert not imported & {"torch", "sklearn", "textual", "pygls", "numpy"}


def test_checking_leaves_nothing_in_the_home_folder(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    command = [sys.executable, "-m", "kc_core.cli", "check", Path(__file__).parents[2] / "docs" / "RainGauge.java"]
    ran = subprocess.run(command, env=environment | {"HOME": str(tmp_path), "CI": ""}, capture_output=True)
    assert (ran.returncode, ran.stderr, list(tmp_path.iterdir())) == (1, b"", [])


def test_a_trace_gives_each_step_with_its_values(check):
    _, out, _ = check(WRONG, "--trace")
    steps = [" ".join(line.split()) for line in out.partition("step by step:\n")[2].splitlines()[:3]]
    assert steps == [
        "1 | busFare called with age = 5, peak = false",
        "2 | age <= 5 true (age = 5)",
        "3 | return 0; returns 0",
    ]

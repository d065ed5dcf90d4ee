from kc_core.interpreter.program import compile_unit
from kc_core.java.project import Project
from kc_core.java.units import Unit
from kc_core.problems.case import Verdict
from kc_core.problems.console.sessions import Session
from kc_core.problems.data_files import read_data_files
from kc_core.problems.own_tests import suite_of_tests
from tests.commands import succeeds

READER = 'void main() throws Exception { IO.println(Files.readString(Path.of("data/n.txt"))); }'


def test_only_named_files_within_the_project_are_read(tmp_path):
    root = tmp_path / "project"
    (root / "data").mkdir(parents=True)
    for file in (root / "data/n.txt", root / "other.txt", tmp_path / "outside.txt"):
        file.write_text("7")
    (root / "link.txt").symlink_to(tmp_path / "outside.txt")
    assert read_data_files(root, [READER, '"../outside.txt" "link.txt" "absent.txt"']) == {"data/n.txt": "7"}


def test_a_pair_is_unknown_without_the_file_that_the_program_reads():
    unit = Unit.whole(Project.parse({"Main.java": READER}))
    cases = [suite_of_tests(unit, {}, [Session("", "7\n")], data).cases[0] for data in ({}, {"data/n.txt": "7"})]
    assert [case.check(compile_unit(unit)).verdict for case in cases] == [Verdict.UNKNOWN, Verdict.PASS]


def test_kc_check_hands_a_data_file_to_the_tests(tmp_path):
    (tmp_path / "data").mkdir()
    for name, text in {"Main.java": READER, "data/n.txt": "7", "1.in": "", "1.out": "7"}.items():
        (tmp_path / name).write_text(text)
    assert "passes its one test" in succeeds("check", tmp_path)

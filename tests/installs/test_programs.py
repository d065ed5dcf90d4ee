"""kc, kc-lsp and kc-tui do their work, however they were installed."""

import asyncio
import os
import select
import shutil
import subprocess

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import simulate
from kc_core.cli.app import COMMANDS
from tests.installs.project import write_project
from tests.lsp.homework import OFF_BY_ONE, java_file

PATIENCE_SECONDS = 120
STUDENTS = 4
SOLUTIONS = {
    "twice": "int twice(int n) { if (n < 0) { return 0; } return 2 * n; }",
    "shout": 'String shout(String word) { return word.toUpperCase() + "!"; }',
}


@pytest.fixture(scope="module")
def small_class(tmp_path_factory):
    return write_export(simulate(STUDENTS, 2).export, tmp_path_factory.mktemp("class") / "class.zip")


@pytest.fixture
def environment(tmp_path):
    """Nothing of this Python or this checkout, and nothing on PATH."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL_ENV"))}
    folders = ("XDG_CACHE_HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "PATH")
    return kept | dict.fromkeys(folders, str(tmp_path / "nothing"))


@pytest.fixture
def run(programs, environment, tmp_path):
    def output_of(name, *arguments, code=0):
        command = [shutil.which(name, path=programs), *map(str, arguments)]
        ran = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8", timeout=PATIENCE_SECONDS
        )
        assert (ran.returncode, "Traceback" in ran.stderr) == (code, False), ran.stdout + ran.stderr
        return ran.stdout

    return output_of


def test_kc_check_gives_hints_from_the_shipped_model_and_from_junit_tests(run, tmp_path):
    (tmp_path / "Übung.java").write_text(java_file(OFF_BY_ONE), encoding="utf-8")
    write_project(tmp_path / "bank")
    printed = run("kc", "check", "Übung.java", "bank", code=1)
    assert all(part in printed for part in ("Übung.java", "returns 19; expected 20", "amount <= balance"))


def test_the_programs_describe_themselves(run):
    assert run("kc", "--version").startswith("kc ")
    listed = run("kc", "--help")
    assert all(command in listed for command in COMMANDS)
    assert "EXPORT" in run("kc-tui", "--help")


def test_worker_processes_train_a_model_that_gives_hints(run, tmp_path):
    for name, code in SOLUTIONS.items():
        (tmp_path / "solutions" / name).mkdir(parents=True)
        (tmp_path / "solutions" / name / "Solution.java").write_text(java_file(code), encoding="utf-8")
    run("kc", "train", "--solutions", "solutions", "--out", "model", "--jobs", 2)
    (tmp_path / "Homework.java").write_text(java_file(SOLUTIONS["twice"].replace("2 *", "2 +")), encoding="utf-8")
    assert "twice(1) returns 3" in run("kc", "check", "Homework.java", "--model", "model", code=1)


async def test_kc_lsp_gives_a_hint(programs, environment, tmp_path):
    client, published = LanguageClient("editor", "1"), asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))
    await client.start_io(shutil.which("kc-lsp", path=programs), cwd=tmp_path, env=environment)
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
            client.initialized(types.InitializedParams())
            document = types.TextDocumentItem((tmp_path / "Homework.java").as_uri(), "java", 1, java_file(OFF_BY_ONE))
            client.text_document_did_open(types.DidOpenTextDocumentParams(document))
            [hint] = (await published.get()).diagnostics
            await client.shutdown_async(None)
    finally:
        client.exit(None)
        await client.stop()
    assert "returns 19; expected 20" in hint.message


def test_a_class_becomes_a_report_and_a_table(run, small_class, tmp_path):
    run("kc", "report", small_class, "--out", "report.html")
    assert "sortaSum" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert len(run("kc", "export", "mastery", small_class, "--out", "-").splitlines()) > STUDENTS


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_kc_tui_opens_a_class(programs, environment, small_class, tmp_path):
    screen, terminal = os.openpty()
    environment |= {"TERM": "xterm-256color", "COLUMNS": "124", "LINES": "40"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen([programs / "kc-tui", small_class], cwd=tmp_path, env=environment, **streams) as tui:
        os.close(terminal)
        shown = b""
        try:
            while b"Class mean" not in shown:
                assert select.select([screen], [], [], PATIENCE_SECONDS)[0], shown[-2000:]
                shown += os.read(screen, 65536)
        finally:
            tui.kill()
            os.close(screen)

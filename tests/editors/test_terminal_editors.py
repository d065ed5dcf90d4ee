"""Neovim, Helix and Emacs, each with the set-up that the docs give."""

import re
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from kc_core.hints.hinter import Hinter
from kc_core.hints.results import State
from kc_core.model.folder import load_model
from tests.lsp.homework import OFF_BY_ONE

PATIENCE_SECONDS = 90
EXAMPLE = "returns 19; expected 20"


def about_the_kc():
    """How the hover begins to explain the hint's KC."""
    [hint] = Hinter(load_model()).analyse(OFF_BY_ONE).hints
    return " ".join(hint.kc.description.split()[:3])


def assert_fixed(homework):
    text = homework.read_text(encoding="utf-8")
    assert "/* é\U0001f600 */" in text
    assert [method.state for method in Hinter(load_model()).analyse(text).methods] == [State.PASSES]


@contextmanager
def terminal(tmp_path, environment, *command):
    """Yields `press(*keys, until=, gone=)`, which waits for the screen to show one text and not the other."""

    def tmux(*arguments):
        line = ["tmux", "-u", "-S", tmp_path / "tmux", "-f", "/dev/null", *arguments]
        return subprocess.check_output(line, env=environment | {"LC_ALL": "C.UTF-8"}, cwd=tmp_path, encoding="utf-8")

    def press(*keys, until="", gone=None):
        tmux("send-keys", *keys)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while until not in (screen := tmux("capture-pane", "-p")) or (gone and gone in screen):
            assert time.monotonic() < deadline, screen
            time.sleep(0.2)

    tmux("new-session", "-d", "-x", "200", "-y", "40", *command)
    try:
        yield press
    finally:
        tmux("kill-server")


def test_neovim(tmp_path, homework, environment, documented):
    (tmp_path / "init.lua").write_text(documented["lua"], encoding="utf-8")
    script = Path(__file__).with_name("neovim.lua")
    command = ["nvim", "--headless", "-u", tmp_path / "init.lua", homework, "-S", script]
    printed = subprocess.check_output(
        command, env=environment, stderr=subprocess.STDOUT, encoding="utf-8", timeout=PATIENCE_SECONDS
    )
    assert re.search("marked: (.+)", printed)[1] in "total >= 10 && total < 19"
    assert EXAMPLE in printed
    assert about_the_kc() in printed
    assert_fixed(homework)


def test_helix(tmp_path, homework, environment, documented):
    (tmp_path / "helix").mkdir()
    (tmp_path / "helix" / "languages.toml").write_text(documented["toml"], encoding="utf-8")
    with terminal(tmp_path, environment | {"XDG_CONFIG_HOME": str(tmp_path)}, "hx", homework) as press:
        press(until="● 1")
        press("]d", until=EXAMPLE)
        press("Space", "k", until=about_the_kc())
        press("Escape", gone=about_the_kc())
        press("Space", "a", until="Dismiss this hint")
        press("Enter", until="[+]", gone="● 1")
        press(":write", "Enter", until="written")
    assert_fixed(homework)


def test_emacs(tmp_path, homework, environment, documented):
    (tmp_path / "init.el").write_text(documented["elisp"], encoding="utf-8")
    no_compiling = "(setq native-comp-jit-compilation nil)"
    command = ["emacs", "-nw", "-Q", "--eval", no_compiling, "--load", tmp_path / "init.el", homework]
    with terminal(tmp_path, environment, *command) as press:
        press(until="[0 1")
        press("M-x", "flymake-goto-next-error", "Enter", until=EXAMPLE)
        press("M-x", "eglot-code-actions", "Enter", until="Pick an action")
        press("Enter", until="[0 0")
        press("C-x", "C-s", until="Wrote")
    assert_fixed(homework)

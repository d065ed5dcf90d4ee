import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.editors.vscode import build_extension, open_vscode

INSTALL_MILLISECONDS = 240_000


@pytest.fixture(scope="module")
def vsix():
    return build_extension()


def test_a_student_reads_dismisses_and_fixes_a_hint(vsix, tmp_path, homework, environment):
    ran = plant_programs(homework.parent)
    with open_vscode(vsix, tmp_path, homework, environment | {"PATH": f".:{environment['PATH']}"}) as window:
        expect(window.squiggles).to_have_count(1)
        expect(window.status).to_contain_text("1 hint")
        hover = window.hover_over_hint()
        expect(hover).to_contain_text("returns 19; expected 20")
        expect(hover).to_contain_text("A pattern to try")

        window.lenses.get_by_text("sortaSum").click()
        window.pick("None of these")
        expect(window.squiggles).to_have_count(0)
        window.lenses.locator("a").click()
        window.pick("Work it out for me")
        expect(window.squiggles).to_have_count(1)

        window.choose_quick_fix("Dismiss this hint")
        expect(window.squiggles).to_have_count(0)
        window.run_from_status_bar("Restart")
        window.run_from_status_bar("Show Log")
        expect(window.page.locator(".output-view .view-line", has_text="Starting")).to_have_count(2)
        window.page.keyboard.press("Control+J")
        expect(window.status).to_contain_text("no hints")
        window.run_from_status_bar("Show Dismissed Hints Again")
        expect(window.squiggles).to_have_count(1)

        window.run_from_status_bar("Choose How Much")
        window.pick("Where the mistake is")
        expect(window.status).to_have_attribute("aria-label", re.compile("as far as the place"))
        window.run_from_status_bar("Choose How Much")
        window.pick("Also a quick fix")
        expect(window.status).to_have_attribute("aria-label", re.compile("as far as the fix"))

        window.choose_quick_fix("")
        expect(window.squiggles).to_have_count(0)
        expect(window.lenses).to_contain_text("passes")
    assert not ran.exists()


def test_with_no_server_the_extension_installs_its_own_even_in_an_untrusted_folder(
    vsix, tmp_path, homework, environment
):
    ran = plant_programs(homework.parent)
    folders = [folder for folder in environment["PATH"].split(os.pathsep) if not shutil.which("kc-lsp", path=folder)]
    path = os.pathsep.join([str(Path(sys.base_prefix) / "bin"), *folders])
    with open_vscode(vsix, tmp_path, homework, environment | {"PATH": path}, trusted=False) as window:
        expect(window.page.locator(".statusbar")).to_contain_text("Restricted Mode")
        expect(window.status).to_contain_text("click to install")
        window.notifications.get_by_role("button", name="Install", exact=True).click()
        expect(window.squiggles).to_have_count(1, timeout=INSTALL_MILLISECONDS)
    [private] = (tmp_path / "data").glob("User/globalStorage/*/env")
    assert list(private.glob("lib/*/site-packages/kc_lsp"))
    assert not list(private.glob("lib/*/site-packages/torch"))
    assert not ran.exists()


def plant_programs(workspace):
    """Each way in which a workspace might get its own program started. Returns the file that any of them leaves."""
    ran = workspace / "ran"
    for name in ("kc-lsp", "python3", "venv.py", "pip.py"):
        (workspace / name).write_text(f"#!{sys.executable}\nopen({str(ran)!r}, 'w')\n", encoding="utf-8")
        (workspace / name).chmod(0o755)
    (workspace / ".vscode").mkdir()
    settings = json.dumps({"kc.serverPath": str(workspace / "kc-lsp")})
    (workspace / ".vscode" / "settings.json").write_text(settings, encoding="utf-8")
    return ran

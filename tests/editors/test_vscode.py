import json
import re

from playwright.sync_api import expect

from tests.editors.vscode import open_vscode
from tests.installs.project import write_project


def test_a_student_reads_dismisses_and_fixes_a_hint(tmp_path, homework, environment):
    ran = plant_programs(homework.parent)
    with open_vscode(tmp_path, homework, environment) as window:
        expect(window.squiggles).to_have_count(1)
        expect(window.status).to_contain_text("1 hint")
        hover = window.hover_over_hint()
        expect(hover).to_contain_text("returns 19; expected 20")
        expect(hover).to_contain_text("Suggested pattern")

        window.page.mouse.move(0, 0)
        expect(hover).to_have_count(0)  # it covers the lens
        window.lenses.get_by_text("sortaSum").click()
        window.pick("None of these")
        expect(window.squiggles).to_have_count(0)
        window.lenses.locator("a").first.click()
        window.pick("Work it out for me")
        expect(window.squiggles).to_have_count(1)

        window.choose_quick_fix("Dismiss this hint")
        expect(window.squiggles).to_have_count(0)
        window.run_from_status_bar("Restart")
        window.run_from_status_bar("Show Log")
        expect(window.page.locator(".output-view")).to_contain_text("Server process exited")
        window.page.keyboard.press("Control+J")
        expect(window.status).to_contain_text("KC: fails")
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


def test_a_project_gets_a_hint_from_its_junit_tests_even_in_an_untrusted_folder(tmp_path, environment):
    project = tmp_path / "bank"
    file = write_project(project)
    ran = plant_programs(project)
    with open_vscode(tmp_path, file, environment, trusted=False, workspace=project) as window:
        expect(window.page.locator(".statusbar")).to_contain_text("Restricted Mode")
        expect(window.squiggles).to_have_count(1)
        window.lenses.get_by_text("Show the failing run").click()
        expect(window.page.locator(".view-line", has_text="amount < balance")).to_contain_text("50")
        expect(window.hover_over_hint()).to_contain_text("canWithdrawEverything")
    assert not ran.exists()


def plant_programs(workspace):
    """Each way in which a workspace might get its own program started. Returns the file that any of them leaves."""
    ran = workspace / "ran"
    for name in ("kc-lsp", "python3"):
        (workspace / name).write_text(f"#!/bin/sh\n: > '{ran}'\n", encoding="utf-8")
        (workspace / name).chmod(0o755)
    (workspace / ".vscode").mkdir()
    settings = json.dumps({"kc.serverPath": str(workspace / "kc-lsp")})
    (workspace / ".vscode" / "settings.json").write_text(settings, encoding="utf-8")
    return ran

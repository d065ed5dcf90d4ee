"""The autograder recipes as the docs print them, with the standalone folder; and the workflow."""

import json
import os
import re
import shutil
import subprocess

import pytest
import yaml

from kc_core.model.folder import shipped_folder
from scripts.build import ROOT
from tests.installs.project import write_project
from tests.lsp.homework import OFF_BY_ONE, java_file
from tests.tools import tools_environment

RECIPES = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / "autograders.md").read_text(encoding="utf-8"), re.S))
GRADED = {"score": 7.5, "tests": [{"name": "sums", "score": 7.5, "max_score": 10}]}


def copy_without_permissions(standalone, folder):
    """As when it has passed through a Windows computer."""
    shutil.copytree(standalone, folder, copy_function=shutil.copyfile)


def bash(script, folder):
    """Both services stop at a command that fails. Neither sets a locale."""
    environment = {"PATH": os.defpath, "HOME": str(folder), "GITHUB_WORKSPACE": str(folder)}
    ran = subprocess.run(["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.fixture
def grade(tmp_path):
    """Runs the end of run_autograder, with /autograder moved into a scratch folder, and gives the results."""
    results = tmp_path / "results" / "results.json"
    results.parent.mkdir()
    results.write_text(json.dumps(GRADED), encoding="utf-8")
    write_project(tmp_path / "submission")
    (tmp_path / "submission" / "Übung.java").write_text(java_file(OFF_BY_ONE), encoding="utf-8")

    def run():
        bash(RECIPES["sh"].replace("/autograder", str(tmp_path)), tmp_path)
        return json.loads(results.read_text(encoding="utf-8"))

    return run


def test_gradescopes_recipe_adds_hints_and_keeps_the_scores(grade, standalone, tmp_path):
    copy_without_permissions(standalone, tmp_path / "source" / "kc")
    shutil.copytree(shipped_folder(), tmp_path / "source" / "model")
    results = grade()
    *tests, hints = results["tests"]
    assert results | {"tests": tests} == GRADED
    assert all(part in hints["output"] for part in ("Übung.java", "expected 20", "canWithdrawEverything"))


def test_gradescopes_recipe_does_no_harm_where_kc_is_missing(grade):
    assert grade() == GRADED


def test_github_classrooms_recipe_annotates_the_faulty_line(standalone, tmp_path):
    copy_without_permissions(standalone, tmp_path / "kc")
    write_project(tmp_path)
    [step] = yaml.safe_load(RECIPES["yaml"])
    [warning] = [line for line in bash(step["run"], tmp_path).splitlines() if line.startswith("::warning")]
    assert warning.startswith("::warning file=src/Account.java,line=9,")


def test_the_workflow_and_the_recipes_step_pass_actionlint(tmp_path):
    job = {"runs-on": "ubuntu-latest", "steps": yaml.safe_load(RECIPES["yaml"])}
    (tmp_path / "classroom.yml").write_text(yaml.safe_dump({"on": "push", "jobs": {"grade": job}}), encoding="utf-8")
    workflows = [*(ROOT / ".github" / "workflows").iterdir(), tmp_path / "classroom.yml"]
    ran = subprocess.run(["actionlint", *workflows], env=tools_environment(), capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout + ran.stderr

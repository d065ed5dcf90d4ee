import re

import pytest

from scripts.build import ROOT
from tests.lsp.homework import OFF_BY_ONE, java_file
from tests.tools import tools_environment


@pytest.fixture
def environment(tmp_path):
    """Keeps the editors away from the developer's own data."""
    folders = {f"XDG_{kind}_HOME": str(tmp_path / kind.lower()) for kind in ("DATA", "STATE")}
    return tools_environment() | folders


@pytest.fixture
def homework(tmp_path):
    file = tmp_path / "week 1" / "Homework.java"
    file.parent.mkdir()
    file.write_text(java_file(OFF_BY_ONE.replace("if (", "/* é\U0001f600 */ if (")), encoding="utf-8")
    return file


@pytest.fixture
def documented():
    """The set-up that the students' page gives, by the language of its code block."""
    page = (ROOT / "docs" / "students.md").read_text(encoding="utf-8")
    return dict(re.findall(r"```(\w+)\n(.*?)```", page, flags=re.S))

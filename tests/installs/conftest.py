"""Each way to get kc, from what `python dev.py build` left in dist/, installed outside the checkout."""

import os
import subprocess
import zipfile

import pytest

from scripts.build import DIST, ROOT, TARGET, UV, program_of, wheel
from tests.tools import tools_environment


@pytest.fixture(scope="session")
def standalone(tmp_path_factory):
    """The unpacked zip's folder."""
    folder = tmp_path_factory.mktemp("with spaces é")
    with zipfile.ZipFile(DIST / f"kc-{TARGET}.zip") as archive:
        for member in archive.infolist():
            os.chmod(archive.extract(member, folder), member.external_attr >> 16)  # noqa: PTH101
    return folder / "kc"


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The files as they stand, committed. The checkout itself may be shallow, or behind them."""
    folder = tmp_path_factory.mktemp("repository")
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    git = ["git", *settings, "--git-dir", folder / ".git", "--work-tree", ROOT]
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    subprocess.run([*git, "add", "--all"], cwd=ROOT, check=True)
    subprocess.run([*git, "commit", "--quiet", "--message", "As it stands"], cwd=ROOT, check=True)
    return folder


@pytest.fixture(
    scope="session",
    params=["standalone", "3.11 wheel lowest", "3.11 git highest", "3.15 wheel highest", "3.15 git pip"],
)
def programs(request, tmp_path_factory):
    """The folder with kc, kc-lsp and kc-tui."""
    if request.param == "standalone":
        return request.getfixturevalue("standalone")
    version, source, how = request.param.split()
    folder = tmp_path_factory.mktemp("install")
    python = program_of(folder / "venv", "python")
    package = wheel() if source == "wheel" else f"kc-patterns @ git+{request.getfixturevalue('repository').as_uri()}"

    def run(*command):
        environment = tools_environment() | {"PYTHONPATH": ""}
        subprocess.run(command, cwd=folder, env=environment, check=True)

    run(*UV, "venv", "--python", version, "venv", *(["--seed"] if how == "pip" else []))
    if how == "pip":
        run(python, "-m", "pip", "install", "--quiet", "--no-compile", "--only-binary=:all:", package)
    else:
        # "lowest-direct" takes the lower bounds only of what it is given by name, hence pyproject.toml.
        bounds = ["--resolution=lowest-direct", "-r", ROOT / "pyproject.toml"] if how == "lowest" else []
        wheels = ["--only-binary=:all:", *(["--no-binary=kc-patterns"] if source == "git" else [])]
        run(*UV, "pip", "install", "--python", python, *wheels, *bounds, package)
    return python.parent

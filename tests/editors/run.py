"""Installs the real editors and the browser where they are missing, then runs the tests that need them.

python -m tests.editors.run [pytest's options]
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

ROOT = Path(__file__).parents[2]
PREFIX = user_cache_path("kc-editor-tests") / "editors"
CONDA_PACKAGES = {"code-server": "code-server", "nvim": "nvim", "hx": "helix", "emacs": "emacs", "tmux": "tmux"}


def install():
    if not shutil.which("chromium"):
        apt = [*([] if os.geteuid() == 0 else ["sudo"]), _required("apt-get", "install Chromium as `chromium`"), "-qq"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "--no-install-recommends", "chromium", "fonts-dejavu-core"], check=True)
    path = editor_environment()["PATH"]
    missing = [package for program, package in CONDA_PACKAGES.items() if not shutil.which(program, path=path)]
    if missing:
        micromamba = _required("micromamba", f"put these on PATH: {', '.join(missing)}")
        action = "install" if (PREFIX / "conda-meta").exists() else "create"
        subprocess.run([micromamba, action, "-y", "-q", "-p", PREFIX, "-c", "conda-forge", *missing], check=True)


def editor_environment():
    """The process's environment, with this Python's `kc-lsp` and the installed editors first on PATH."""
    folders = [Path(sys.executable).parent, PREFIX / "bin", os.environ["PATH"]]
    return os.environ | {"PATH": os.pathsep.join(map(str, folders))}


def _required(program, alternative):
    return shutil.which(program) or sys.exit(f"{program} is missing: install it, or {alternative}")


if __name__ == "__main__":
    install()
    sys.exit(
        subprocess.call([sys.executable, "-m", "pytest", "tests/editors", "tests/browser", *sys.argv[1:]], cwd=ROOT)
    )

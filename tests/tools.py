"""Installs the editors, the browser and the other Pythons that the end-to-end tests need, where they are missing."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from platformdirs import user_cache_path

from scripts.build import PYTHON

TOOLS = user_cache_path("kc-test-tools")
# For each conda-forge environment, the packages that give each program.
ENVIRONMENTS = {
    "editors": {
        "code-server": ["code-server"],
        "nvim": ["nvim"],
        "hx": ["helix"],
        "emacs": ["emacs"],
        "tmux": ["tmux"],
        "actionlint": ["actionlint", "shellcheck"],
    },
    "bundled": {f"python{PYTHON}": [f"python={PYTHON}", f"libpython={PYTHON}"]},
    "oldest": {"python3.11": ["python=3.11"]},
}


def install():
    with ThreadPoolExecutor() as pool:
        browser = pool.submit(_install_chromium)
        for name, programs in ENVIRONMENTS.items():
            _install_from_conda(TOOLS / name, programs)
        browser.result()


def tools_environment(names=tuple(ENVIRONMENTS)):
    """The process's environment, with this Python's `kc-lsp` and the installed tools first on PATH."""
    folders = [Path(sys.executable).parent, *(TOOLS / name / "bin" for name in names), os.environ["PATH"]]
    return os.environ | {"PATH": os.pathsep.join(map(str, folders))}


def _install_chromium():
    if not shutil.which("chromium"):
        apt = [*([] if os.geteuid() == 0 else ["sudo"]), _required("apt-get", "install Chromium as `chromium`"), "-qq"]
        subprocess.run([*apt, "update"], check=True)
        packages = ["--no-install-recommends", "chromium", "fonts-dejavu-core"]
        subprocess.run([*apt, "install", *packages], check=True, stdout=subprocess.DEVNULL)


def _install_from_conda(prefix, programs):
    path = os.pathsep.join([str(prefix / "bin"), os.environ["PATH"]])
    missing = [package for name, packages in programs.items() if not _runs(name, path) for package in packages]
    if missing:
        micromamba = _required("micromamba", f"put these on PATH: {', '.join(missing)}")
        action = "install" if (prefix / "conda-meta").exists() else "create"
        subprocess.run([micromamba, action, "-y", "-q", "-p", prefix, "-c", "conda-forge", *missing], check=True)


def _runs(name, path):
    """A version manager leaves a shim on PATH for each Python that it has, and only the chosen ones run."""
    program = shutil.which(name, path=path)
    if program and name.startswith("python"):
        return subprocess.run([program, "--version"], capture_output=True).returncode == 0
    return program is not None


def _required(program, alternative):
    return shutil.which(program) or sys.exit(f"{program} is missing: install it, or {alternative}")


if __name__ == "__main__":
    install()
    if sys.argv[1:]:  # the build, which must not find the older Node.js that code-server brings
        sys.exit(subprocess.call([sys.executable, *sys.argv[1:]], env=tools_environment(["bundled"])))

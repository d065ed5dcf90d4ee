"""Builds, for this kind of computer and into dist/: the wheel, the standalone folder and its zip, and the extension.

python dev.py build
"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
DIST = ROOT / "dist"
STANDALONE = DIST / "kc"
EXTENSION = ROOT / "kc_lsp" / "vscode"
# The one that is bundled; uv fetches it if it is not on PATH. PyInstaller needs libpython, and conda-forge, from which
# the tests take it, has none for 3.15 yet.
PYTHON = "3.14"
PYINSTALLER = "pyinstaller>=6.22,<7"
OLDEST_MACOS = "11.0"
IS_ARM = platform.machine().lower() in ("arm64", "aarch64")
TARGET = f"{sys.platform}-{'arm64' if IS_ARM else 'x64'}"  # as VS Code names platforms
VSIX = DIST / f"kc-hints-{TARGET}.vsix"
UV = (sys.executable, "-m", "uv", "--quiet")


def build() -> None:
    npm = shutil.which("npm") or sys.exit("The extension is built with Node.js 26, and npm is not on PATH.")
    shutil.rmtree(DIST, ignore_errors=True)
    _run(*UV, "build", "--wheel", "--out-dir", DIST, ROOT)
    _freeze(wheel())
    shutil.make_archive(str(DIST / f"kc-{TARGET}"), "zip", DIST, STANDALONE.name)
    _run(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", folder=EXTENSION)
    _run(npm, "run", "--silent", "package", "--", STANDALONE, TARGET, VSIX, folder=EXTENSION)


def wheel() -> Path:
    return next(DIST.glob("*.whl"))


def program_of(environment: Path, name: str) -> Path:
    """Where a virtual environment keeps a program."""
    return environment / "Scripts" / f"{name}.exe" if os.name == "nt" else environment / "bin" / name


def _freeze(package: Path) -> None:
    """From a new environment with the base install alone, so that no extra gets in."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        python = program_of(scratch / "venv", "python")
        _run(*UV, "venv", "--python", PYTHON, scratch / "venv")
        options = ["--only-binary", ":all:"]
        if sys.platform == "darwin":  # else uv takes wheels that need this Mac's own version
            options += ["--python-platform", f"{'aarch64' if IS_ARM else 'x86_64'}-apple-darwin"]
        _run(*UV, "pip", "install", "--python", python, *options, package, PYINSTALLER)
        recipe = ROOT / "scripts" / "standalone" / "kc.spec"
        _run(python, "-m", "PyInstaller", "--log-level=ERROR", recipe, folder=scratch)
        shutil.copytree(scratch / "dist" / "kc", STANDALONE)
    if sys.platform == "linux" and shutil.which("strip"):  # four fifths of it can be debugging symbols
        _run("strip", "--strip-debug", *STANDALONE.glob("_internal/libpython*"))


def _run(*command: str | Path, folder: Path = ROOT) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(command, cwd=folder, env=environment | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}, check=True)


if __name__ == "__main__":
    build()
    for file in sorted(DIST.glob("kc*.*")):
        print(f"Built {file.relative_to(ROOT)} ({file.stat().st_size / 1e6:.0f} MB)")

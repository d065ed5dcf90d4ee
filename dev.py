"""Sets up a private environment beside this file, and runs the product or its tests in it.

python dev.py demo       open the simulated class in the instructor's terminal interface
python dev.py test       lint, check types and run the tests; further arguments go to pytest alone
python dev.py editors    run the tests that drive real editors and a real browser (Linux)
python dev.py run kc …   run any installed command: kc, kc-tui, kc-lsp, python
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
EVERYTHING = "[train,encoder,cluster,test]"
TESTED_TORCH = "torch==2.13.0"  # the extra takes a range; the tests' thresholds were measured with this one
CHECKS = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["lint-imports"], ["mypy"])


def run(command: list[str], folder: Path | None = ROOT) -> None:
    """Run one of the environment's programs, and stop with its exit code if it fails."""
    path = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", "")])
    program = str(PROGRAMS / command[0])
    if code := subprocess.call([program, *command[1:]], cwd=folder, env=os.environ | {"PATH": path}):
        sys.exit(code)


def install(extras: str) -> None:
    if not PROGRAMS.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    stamp = ENVIRONMENT / hashlib.sha256(extras.encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    if not stamp.exists():
        print("Installing into .venv, once.", file=sys.stderr)
        pinned = [TESTED_TORCH] if "train" in extras else []
        run(["python", "-m", "pip", "install", "--quiet", *pinned, "--editable", "." + extras])
        stamp.touch()


def main(task: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file runs before pip can say so)
        sys.exit("kc needs Python 3.11 or newer.")
    if task == "demo":
        install("")
        run(["kc-tui", "--demo", *arguments])
    elif task == "run" and arguments:
        install("")
        run(list(arguments), None)
    elif task == "test":
        install(EVERYTHING)
        for check in () if arguments else CHECKS:
            run(check)
        run(["python", "-m", "pytest", *arguments])
    elif task == "editors":
        install(EVERYTHING)
        run(["python", "-m", "tests.editors.run", *arguments])
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])

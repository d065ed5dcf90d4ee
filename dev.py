"""Sets up a private environment beside this file, and runs the product or its tests in it.

python dev.py demo         open the simulated class in the instructor's terminal interface
python dev.py run kc …     run any installed command: kc, kc-tui, kc-lsp, python
python dev.py build        build the extension, the standalone programs and the wheel, into dist/
python dev.py test         lint, check types and run the tests; further arguments go to pytest alone
python dev.py end-to-end   build, then test what was built, in real editors and a real browser (Linux)
python dev.py install      only install what the tests need
"""

import hashlib
import os
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PIP = ["python", "-m", "pip", "install", "--quiet"]
UV = "uv>=0.14"
TESTED_TORCH = "torch==2.16.0"  # the extra takes a range; the tests' thresholds were measured with this one
CHECKS = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["lint-imports"], ["mypy"])
# A file stays in one process, since its tests share fixtures. tests/conftest.py sets the order.
ON_EACH_CORE = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]
END_TO_END = ["tests/installs", "tests/editors", "tests/browser"]


def run(command: list[str], folder: Path | None = ROOT) -> None:
    """Run one of the environment's programs, and stop with its exit code if it fails."""
    path = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", "")])
    # The libraries are installed without bytecode, so it must be kept when they are first imported.
    environment = os.environ | {"PATH": path, "PYTHONDONTWRITEBYTECODE": ""}
    program = str(PROGRAMS / command[0])
    if code := subprocess.call([program, *command[1:]], cwd=folder, env=environment):
        sys.exit(code)


def once(install: Callable[[], None]) -> None:
    """Again only when pyproject.toml has changed."""
    if not PROGRAMS.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    stamp = ENVIRONMENT / f"{install.__name__}-{version}"
    if not stamp.exists():
        print("Installing into .venv, once.", file=sys.stderr)
        install()
        stamp.touch()


def install_base() -> None:
    run([*PIP, "--editable", "."])


def install_uv() -> None:
    run([*PIP, UV])


def install_everything() -> None:
    install_uv()  # far quicker than pip; UV_TORCH_BACKEND=cpu spares Linux the CUDA build
    extras = ".[train,encoder,cluster,test]"
    run(["python", "-m", "uv", "pip", "install", "--quiet", TESTED_TORCH, "--editable", extras])


def main(task: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file runs before pip can say so)
        sys.exit("kc needs Python 3.11 or newer.")
    if task == "demo":
        once(install_base)
        run(["kc-tui", "--demo", *arguments])
    elif task == "run" and arguments:
        once(install_base)
        run(list(arguments), None)
    elif task == "build":
        once(install_uv)
        run(["python", "-m", "scripts.build"])
    elif task == "install":
        once(install_everything)
    elif task == "test":
        once(install_everything)
        for check in () if arguments else CHECKS:
            run(check)
        run(["python", "-m", "pytest", *(arguments or ON_EACH_CORE)])
    elif task == "end-to-end":
        once(install_everything)
        run(["python", "-m", "tests.tools", "-m", "scripts.build"])
        run(["python", "-m", "pytest", *(arguments or END_TO_END)])
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""The entry point of every standalone program. Its file name says which one it is."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

MODULES = {"kc-lsp": "kc_lsp", "kc-tui": "kc_tui"}


def main() -> None:
    # Worker processes are started as `sys.executable`, with Python's arguments, and here that is this program.
    flags = subprocess._args_from_interpreter_flags()  # type: ignore[attr-defined]
    arguments = sys.argv[1:]
    if arguments[: len(flags)] == flags:
        arguments = arguments[len(flags) :]
    match arguments:
        case ["-c", code] if code.startswith(("from joblib.", "from multiprocessing.")):
            exec(code, {})
        case ["-m", module, *rest] | ["-P", "-m", module, *rest] if module.startswith(("joblib.", "kc_core.")):
            _run(module, rest)
        case ["--multiprocessing-fork", pipe]:  # joblib's form for a frozen program on Windows
            from joblib.externals.loky.backend.popen_loky_win32 import main as work

            work(int(pipe), os.getppid())
        case _:
            _run(MODULES.get(Path(sys.executable).stem.lower(), "kc_core.cli"), sys.argv[1:])


def _run(module: str, arguments: list[str]) -> None:
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()

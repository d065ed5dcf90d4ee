"""Where a command's result goes: never over its input, and whole or not at all."""

import sys
from pathlib import Path

from kc_core.errors import KcError
from kc_core.exports.sources import export_root
from kc_core.files import replace_file

STANDARD_OUTPUT = Path("-")


def check_outside(out: Path, *inputs: Path | None) -> None:
    """Refuse a destination that is one of the inputs or lies within one, under whatever name."""
    target = out.resolve()
    places = [place for place in (target, *target.parents) if place.exists()] if out != STANDARD_OUTPUT else []
    for source in (export_root(path) for path in inputs if path and path.exists()):
        if any(place.samefile(source) for place in places):
            raise KcError(f"{out} would change {source}, which is only ever read; choose a place outside it")


def write_whole(out: Path, content: bytes) -> None:
    if out == STANDARD_OUTPUT:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    try:
        if out.exists() and not out.is_file():  # a pipe or a device is written to, not replaced
            out.write_bytes(content)
        else:
            replace_file(out.resolve(), content)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise KcError(f"cannot write {out}: {error.strerror}") from error

"""Turns a file's bytes into text, and writes a file whole or not at all."""

import tempfile
from pathlib import Path

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]


def decode(content: bytes) -> str:
    """In the first encoding that fits: the library's own ranking takes short UTF-8 for Windows-1252 at times."""
    fitting = from_bytes(content, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
    return str(min(fitting, key=lambda match: _ENCODINGS.index(match.encoding), default=""))


def replace_file(path: Path, content: bytes) -> None:
    """A reader finds the old file or the new one, never a part, whenever this process is stopped."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".kc-") as scratch:
        new = Path(scratch) / "new"
        new.write_bytes(content)
        if path.exists():
            new.chmod(path.stat().st_mode)  # a file that was made private stays so
        new.replace(path)

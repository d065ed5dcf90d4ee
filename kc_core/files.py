"""Writes a file whole or not at all."""

import tempfile
from pathlib import Path


def replace_file(path: Path, content: bytes) -> None:
    """A reader finds the old file or the new one, never a part, whenever this process is stopped."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".kc-") as scratch:
        new = Path(scratch) / "new"
        new.write_bytes(content)
        if path.exists():
            new.chmod(path.stat().st_mode)  # a file that was made private stays so
        new.replace(path)

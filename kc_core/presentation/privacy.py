"""Hides who wrote what, for a projector or a file that will be shared."""

import hashlib
import re
from collections.abc import Iterable

_COMMENT_OR_TEXT = re.compile(r"""(//.*|/\*(?s:.*?)(?:\*/|\Z))|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'""")


def aliases(students: Iterable[str]) -> dict[str, str]:
    """Numbered by a hash, since a place in the alphabet would give a student away."""
    shuffled = sorted(students, key=lambda name: hashlib.sha256(name.encode()).digest())
    return {name: f"Student {number}" for number, name in enumerate(shuffled, 1)}


def without_comment_text(code: str) -> str:
    """The same length, with the words of comments masked: that is where students sign their work."""
    return _COMMENT_OR_TEXT.sub(lambda match: re.sub(r"[^\s/*]", "·", match[1]) if match[1] else match[0], code)

"""A file name for each student's page that every system accepts, and that no other student's can be taken for."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from kc_core.exports.submissions import Export

_LONGEST = 56  # characters, of up to four bytes each: with its ending, a name stays within 255 bytes
_FORBIDDEN = frozenset('<>:"/\\|?*')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.I)  # Windows's


def file_names(export: Export, students: Iterable[str]) -> dict[str, str]:
    """Names that would clash end in a digest of the student's key, which is the same next week as a count is not."""
    stems = {student: _legal(str(export.people.get(student, "")) or student) for student in students}
    bearers = Counter(map(_folded, stems.values()))
    return {
        student: f"{stem}.html" if bearers[_folded(stem)] == 1 else f"{stem}~{_digest(student)}.html"
        for student, stem in stems.items()
    }


def _legal(name: str) -> str:
    """Without ~, so that no name can pass for another's with its digest."""
    kept = "".join(c if c.isprintable() and c not in _FORBIDDEN and c != "~" else "_" for c in name)
    stem = kept.lstrip(" .-")[:_LONGEST].rstrip(" .")
    return f"_{stem}" if not stem or _DEVICE.match(stem) else stem


def _folded(stem: str) -> str:
    """Windows compares names in capitals, and macOS also ignores how an accent is encoded."""
    return unicodedata.normalize("NFD", stem.upper().casefold())


def _digest(student: str) -> str:
    return hashlib.sha256(student.encode(errors="backslashreplace")).hexdigest()[:12]

"""Keeps users' text from acting on a terminal."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` at the same length, with a visible mark for each control character but tab and newline."""
    return _CONTROLS.sub("\ufffd", text)

"""Telling a misspelt name from another name."""

from rapidfuzz.distance import OSA


def is_misspelt(name: str, wanted: str) -> bool:
    """`setName` is another method than `getName`, however near."""
    ours, theirs = name.lower(), wanted.lower()
    return name != wanted and ours[:1] == theirs[:1] and OSA.distance(ours, theirs) <= (len(wanted) > 4)

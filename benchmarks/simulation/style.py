"""How one simulated student names variables and lays out code."""

import re
from dataclasses import dataclass
from random import Random

_NAMES = {
    "total": ("total", "sum", "runningTotal", "added", "tally"),
    "answer": ("answer", "result", "outcome", "ans", "verdict"),
    "limit": ("limit", "upper", "top", "ceiling"),
    "extra": ("extra", "bonus", "allowance", "leeway"),
    "value": ("value", "amount", "number", "current", "x"),
    "low": ("low", "small", "least", "lo"),
    "high": ("high", "large", "most", "hi"),
    "text": ("text", "built", "output", "kept", "s"),
    "first": ("first", "left", "one", "front", "p"),
    "second": ("second", "right", "two", "back", "q"),
    "count": ("count", "gaps", "counter", "misses"),
    "i": ("i", "i", "i", "index", "pos", "k"),
    "j": ("j", "j", "m", "inner"),
}
_COMMENTS = ("", "", "", "", "", "// check each case", "// first try", "// TODO tidy up", "// worked out on paper")


@dataclass(frozen=True)
class Style:
    names: dict[str, str]
    indent: str
    braces_below: bool
    tight_keywords: bool
    comment: str

    @staticmethod
    def draw(random: Random) -> "Style":
        names = {role: random.choice(choices) for role, choices in _NAMES.items()}
        indent = random.choice(("    ", "    ", "    ", "  ", "\t"))
        return Style(names, indent, random.random() < 0.4, random.random() < 0.3, random.choice(_COMMENTS))

    def write(self, code: str, note: str = "") -> str:
        """`note` is one more comment, inside the method."""
        code = re.sub(r"\$(\w+)", lambda match: self.names[match[1]], code)
        comments = "".join(f"    {comment}\n" for comment in (self.comment, note) if comment)
        code = code.replace("{\n", "{\n" + comments, 1)
        if self.braces_below:
            code = re.sub(r"(?m)^( *)\} (?=\S)", r"\1}\n\1", code)
            code = re.sub(r"(?m)^( *)(\S.*) \{$", r"\1\2\n\1{", code)
        if self.tight_keywords:
            code = re.sub(r"\b(if|for|while) \(", r"\1(", code)
        return re.sub(r"(?m)^(?:    )+", lambda match: self.indent * (len(match[0]) // 4), code) + "\n"

"""What a file declares and mentions, found without parsing it: enough to tell which files belong together."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

NOT_CODE = re.compile(r"""//[^\r\n]*|/\*.*?\*/|\"\"\".*?\"\"\"|"(?:\\.|[^"\\\r\n])*"|'(?:\\.|[^'\\\r\n])*'""", re.S)
_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*;")
_IMPORT = re.compile(r"\bimport\s+(?:static\s+)?([\w.]+)")
_CLASS = re.compile(r"\b(?:class|interface|enum)\s+([\w$]+)|\brecord\s+([\w$]+)\s*[(<]")
_MAIN = re.compile(r"\bvoid\s+main\s*\(")
_TEST_LIBRARIES = ("org.junit", "junit.", "org.testng")


@dataclass(frozen=True)
class Survey:
    package: tuple[str, ...]
    imports: tuple[str, ...]
    classes: frozenset[str]  # nested ones too
    words: frozenset[str]
    has_main: bool
    is_test: bool  # of JUnit or its like


@lru_cache(maxsize=1024)
def survey(text: str) -> Survey:
    code = NOT_CODE.sub(" ", text)
    package, imports = _PACKAGE.search(code), tuple(_IMPORT.findall(code))
    return Survey(
        tuple(package[1].split(".")) if package else (),
        imports,
        frozenset(name or record for name, record in _CLASS.findall(code)),
        frozenset(re.findall(r"[\w$]+", code)),
        bool(_MAIN.search(code)),
        any(name.startswith(_TEST_LIBRARIES) for name in imports) or bool(re.search(r"@(org\.[\w.]+\.)?Test\b", code)),
    )

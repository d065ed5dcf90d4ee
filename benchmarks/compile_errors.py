"""Compile errors against javac's, on programs with one token deleted, added, replaced, misspelt or moved.

    python -m benchmarks.compile_errors FOLDER... [--count 1000] [--seed 0] [--java PATH] [--show]

Each folder with Java files in it is one program; test files are left out. Nothing is run, only compiled.
"""

import argparse
import re
import subprocess
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from random import Random

from kc_core.files import decode
from kc_core.java.positions import Lines
from kc_core.java.project import Project
from kc_core.java.survey import survey

Files = dict[str, str]
Place = tuple[str, int]  # a file's name and a line, from 1

_COMMON = ("int", "double", "String", "void", "static", "final", "return", "else", "new", "null", "0", "1.5", '"a"')
_COMMON += (";", "(", ")", "{", "}", "[", "]", ",", ".", "=", "==", "+", "<", "!", "&&", '"')


def javac_errors(projects: Iterable[Files], java: str = "java") -> list[tuple[Place, str] | None]:
    """The place and code of each project's first error."""
    lines = (" ".join(f"{n} {b64encode(f'{text} '.encode()).decode()}" for n, text in p.items()) for p in projects)
    command = [java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", str(Path(__file__).with_name("Javac.java"))]
    answer = subprocess.run(command, input="\n".join(lines) + "\n", capture_output=True, text=True, check=True)
    rows = (line.split() for line in answer.stdout.splitlines())
    return [((row[0], int(row[1])), row[2]) if row else None for row in rows]


def own_error(files: Files) -> tuple[Place, str] | None:
    project = Project.parse(files)
    if not project.typed.errors:
        return None
    name, span = project.locate(project.typed.errors[0].span)
    return (name, Lines(files[name]).position(span.start)[0] + 1), project.typed.errors[0].kind


def broken(files: Files, random: Random) -> tuple[Files, str]:
    """The program with one token changed, and what was done."""
    project = Project.parse(files)
    tokens = [token for token in project.root.tokens() if token.kind != "program"]
    at = random.randrange(len(tokens) - 1)
    token, following = tokens[at : at + 2]
    other = random.choice(_COMMON) if random.random() < 0.5 else random.choice(tokens).text
    changes = {"delete": "", "add": f"{other} {token.text}", "replace": other}
    if re.fullmatch(r"[A-Za-z]\w+", token.text):
        cut = random.randrange(len(token.text))
        slips = [token.text[:cut] + token.text[cut + 1 :], token.text.swapcase()[0] + token.text[1:]]
        changes["misspell"] = random.choice(slips)
    elif following.start - token.end < 2:
        changes["double"] = f"{token.text} {token.text}"
    how = random.choice(list(changes))
    name, span = project.locate(token.span)
    text = f"{files[name][: span.start]} {changes[how]} {files[name][span.end :]}"
    return files | {name: text}, f"{how} {token.text!r} -> {changes[how]!r}"


def programs_in(folders: Iterable[Path]) -> list[Files]:
    found: dict[Path, Files] = {}
    for path in sorted(path for folder in folders for path in folder.rglob("*.java")):
        text = decode(path.read_bytes())
        if not survey(text).is_test:
            found.setdefault(path.parent, {})[re.sub(r"[^\w.]", "_", path.name, flags=re.ASCII)] = text
    return list(found.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=1000, help="breakages that javac rejects")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--java", default="java")
    parser.add_argument("--show", action="store_true", help="list each disagreement")
    options = parser.parse_args()
    random, programs = Random(options.seed), programs_in(options.folders)
    sample = random.sample(programs, min(len(programs), options.count // 4))
    sample = [files for files, error in zip(sample, javac_errors(sample, options.java), strict=True) if not error]
    changed = [broken(random.choice(sample), random) for _ in range(options.count * 6 // 5)]
    rejected = reported = on_line = accepted = wrongly = 0
    for (files, how), theirs in zip(changed, javac_errors((files for files, _ in changed), options.java), strict=True):
        if rejected == options.count:
            break
        ours = own_error(files)
        is_alike = (ours and ours[0]) == (theirs and theirs[0])
        if theirs:
            rejected, reported, on_line = rejected + 1, reported + bool(ours), on_line + is_alike
        else:
            accepted, wrongly = accepted + 1, wrongly + bool(ours)
        if options.show and not is_alike:
            print(f"{how}: javac {theirs}, kc {ours}")
            for (name, line), _ in filter(None, (theirs, ours)):
                print(f"    {line}: {Lines(files[name]).text(line - 1).strip()}")
    print(f"javac rejects {rejected}: kc reports {reported}, {on_line} of them on javac's line")
    print(f"javac accepts {accepted}: kc reports {wrongly}")


if __name__ == "__main__":
    main()

"""kc-names.txt, in which an instructor renames, regroups, hides and merges KCs."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from kc_core.errors import ModelError
from kc_core.model.kc_table import KnowledgeComponent
from kc_core.model.manifest import NAMES
from kc_core.terminal import printable

MAX_NAME_CHARACTERS = 100
_KC_LINE = re.compile(
    r"(?:(?P<hide>hide)|(?P<merge>merge))?\s*(?P<id>[0-9]{1,9})(?(merge)\s+into\s+(?P<into>[0-9]{1,9}))"
    r"\s*[:\s](?P<name>.*)",
    re.IGNORECASE,
)
_HEADER = """\
# The names that students and instructors see. Change the words; keep the numbers. Save as UTF-8.
# To regroup, move a line under another [topic], or under a new one.
# "hide 7: name" leaves KC 7 out of the class picture, and "merge 7 into 5: name" counts its code as KC 5's.
"""


def names_file(components: Sequence[KnowledgeComponent]) -> bytes:
    parts = [_HEADER]
    for topic in dict.fromkeys(kc.topic for kc in components):
        parts += [f"\n[{topic}]\n", *(_line(kc) for kc in components if kc.topic == topic)]
    return "".join(parts).encode()


def as_named_in(content: bytes, components: Iterable[KnowledgeComponent]) -> list[KnowledgeComponent]:
    """The KCs as the file has them, in its order, and then those that it leaves out."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ModelError(f"{NAMES} is not UTF-8 text; save it again as UTF-8") from error
    stored = {kc.id: kc for kc in components}
    named: dict[int, KnowledgeComponent] = {}
    topic = None
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line.startswith("#"):
            continue
        if line.startswith("[") and line.endswith("]"):
            topic = line[1:-1]
            continue
        match = _KC_LINE.fullmatch(line)
        if not match:
            raise ModelError(f"{NAMES}, line {number}: expected a number, a colon and a name, or a [topic]")
        id = int(match["id"])
        if id in named:
            raise ModelError(f"{NAMES}, line {number}: KC {id} is named twice")
        if id not in stored:
            raise ModelError(f"{NAMES}: the model has no KC numbered {id}")
        named[id] = replace(
            stored[id],
            name=match["name"],
            topic=stored[id].topic if topic is None else topic,
            hidden=bool(match["hide"]),
            merged_into=int(match["into"]) if match["into"] else None,
        )
    return [*named.values(), *(kc for kc in stored.values() if kc.id not in named)]


def checked(components: Iterable[KnowledgeComponent]) -> tuple[KnowledgeComponent, ...]:
    """With the spaces in names tidied, and each topic spelled one way. Refuses names that would be mixed up."""
    owners: dict[str, int] = {}
    topics: dict[str, str] = {}
    tidied = []
    for kc in components:
        name, topic = _tidied(kc.name, f"KC {kc.id}"), _tidied(kc.topic, f"the topic of KC {kc.id}")
        if kc.merged_into is None and (owner := owners.setdefault(name.casefold(), kc.id)) != kc.id:
            raise ModelError(f'{NAMES}: KCs {owner} and {kc.id} would both be called "{name}"')
        tidied.append(replace(kc, name=name, topic=topics.setdefault(topic.casefold(), topic)))
    return tuple(tidied)


def _tidied(name: str, whose: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_CHARACTERS or printable(name) != name:
        raise ModelError(f"{NAMES}: {whose} needs a name of 1 to {MAX_NAME_CHARACTERS} printable characters")
    return name


def _line(kc: KnowledgeComponent) -> str:
    if kc.merged_into is not None:
        return f"merge {kc.id} into {kc.merged_into}: {kc.name}\n"
    return f"{'hide ' if kc.hidden else ''}{kc.id}: {kc.name}\n"

"""Names a cluster: by the construct that is true of its code, with a sketch of its own typical pattern."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from math import ceil, pow, sqrt

from kc_core.java.edits import words
from kc_core.java.patterns import MIN_STORED_STUDENTS, join_tokens, kind_of, may_store, readable
from kc_core.java.syntax import Node
from kc_core.model.features.constructs import CONSTRUCTS, lineage
from kc_core.model.features.descriptions import statements_of
from kc_core.model.kc_names import MAX_NAME_CHARACTERS
from kc_core.model.kc_table import BEFORE_PATTERN
from kc_core.model.kcs import KnowledgeComponent
from kc_core.terminal import printable
from kc_core.training.solutions import Use

NAMING_SHARE = 0.88  # of a cluster, which its name must be true of
_TYPICAL = 0.8  # of a cluster, in which its sketch is looked for first
_LONGEST_SKETCH = 52  # characters
_FEWEST_TOKENS, _TELLING_TOKENS, _MOST_TOKENS = 2, 14, 22
_GIVES_NOTHING_AWAY = 8  # tokens; more of what only one problem has would be a part of its answer
_MOST_IN_A_BODY = 8
_PLAIN_NUMBERS = ("0", "1")
_ELIDED = {"string_literal": '"..."', "character_literal": "'.'"}


def named(
    clusters: Sequence[Sequence[Use]], everything: Sequence[Use], earlier: Sequence[KnowledgeComponent]
) -> list[KnowledgeComponent]:
    """A KC for each cluster's members, which have the most typical first, numbered on from the `earlier` ones."""
    overall = Counter(chain.from_iterable(use.constructs for use in everything))
    components = list(earlier)
    for members in clusters:
        key = _describing(members, overall)
        components.append(new_kc(_names(key, members), (key,), components))
    return components[len(earlier) :]


def new_kc(names: Iterator[str], keys: tuple[str, ...], earlier: Sequence[KnowledgeComponent]) -> KnowledgeComponent:
    """With the first of `names` that is free. It joins its topic's own KC, wherever an instructor has put that."""
    taken = {kc.name.casefold() for kc in earlier}
    topic = lineage(keys[0])[-1]
    return KnowledgeComponent(
        id=max((kc.id for kc in earlier), default=0) + 1,
        name=next(name for name in names if name.casefold() not in taken),
        description=CONSTRUCTS[keys[0]].description,
        topic=next((kc.topic for kc in earlier if kc.is_topic and topic in kc.constructs), CONSTRUCTS[topic].name),
        constructs=keys,
    )


def numbered(name: str) -> Iterator[str]:
    return (name if number == 1 else f"{name} ({number})" for number in count(1))


def _describing(members: Sequence[Use], overall: Mapping[str, int]) -> str:
    """The rarest construct that is true of nearly all, or else the one that is true of most."""
    shares = Counter(chain.from_iterable(use.constructs for use in members))
    if fitting := [key for key, size in shares.items() if size >= NAMING_SHARE * len(members)]:
        return min(fitting, key=lambda key: (overall[key], -len(key)))
    return max(shares, key=lambda key: (shares[key], len(key)))


def _names(key: str, members: Sequence[Use]) -> Iterator[str]:
    """The best first. Code that only one problem has comes last, as it may be a part of that problem's answer."""
    title = CONSTRUCTS[key].name
    fitting = [use for use in members if key in use.constructs]

    def sketched(uses: Sequence[Use], is_wary: bool = True) -> Iterator[str]:
        names = (title + BEFORE_PATTERN + sketch for sketch in _sketches(uses, is_wary))
        return (name for name in names if len(name) <= MAX_NAME_CHARACTERS)

    yield from sketched(fitting[: ceil(_TYPICAL * len(fitting))])
    yield from sketched(fitting)
    yield title
    yield from sketched(fitting, is_wary=False)
    yield from numbered(title)


def _sketches(members: Sequence[Use], is_wary: bool) -> Iterator[str]:
    """Those that enough students wrote: first what is common in many problems, and long enough to show a plan."""
    writers: defaultdict[str, list[tuple[Use, dict[str, str]]]] = defaultdict(list)
    for use in members:
        names: dict[str, str] = {}
        if sketch := _sketch(use, names):
            writers[sketch].append((use, names))

    def worth(sketch: str) -> float:
        problems = Counter(problem for problem, _ in {(use.problem, use.student) for use, _ in writers[sketch]})
        size = len(words(sketch))
        if is_wary and len(problems) == 1 and size > _GIVES_NOTHING_AWAY:
            return 0
        return sum(map(sqrt, sorted(problems.values()))) * pow(min(size, _TELLING_TOKENS), 1.5)

    for sketch in sorted(filter(worth, writers), key=worth, reverse=True):
        if len({use.student for use, _ in writers[sketch]}) >= MIN_STORED_STUDENTS:
            spelled = readable(sketch, known=_usual_names(writers[sketch]))
            if len(spelled) <= _LONGEST_SKETCH and printable(spelled) == spelled:
                yield spelled


def _sketch(use: Use, names: dict[str, str]) -> str | None:
    """A pattern without constants: every hint shows the name, and they would give one problem's answer away.

    `names` gets each placeholder's own name.
    """
    node, tail = use.node, ""
    tokens = node.tokens()
    body = node.get("consequence") or node.get("body")
    if body and (len(tokens) > _MOST_TOKENS or not _is_brief(body) or node.get("alternative")):
        tokens, tail = [token for token in tokens if token.end <= body.start], " ..."
    elif not use.unit.is_whole and not may_store(node):
        return None
    tokens = [token for token in tokens if token.kind not in ("{", "}")]
    if not _FEWEST_TOKENS <= len(tokens) <= _MOST_TOKENS:
        return None
    placeholders: dict[str, str] = {}
    spelled = []
    for token in tokens:
        if variable := use.unit.variables.get(token):
            placeholder = placeholders.setdefault(token.text, f"${kind_of(variable)}_{len(placeholders)}")
            names[placeholder] = token.text
            spelled.append(placeholder)
        else:
            spelled.append(_elided(token) or token.text)
    return join_tokens(tokens, spelled).replace("System.out.", "") + tail


def _is_brief(body: Node) -> bool:
    return len(statements_of(body)) == 1 and len(body.tokens()) <= _MOST_IN_A_BODY


def _usual_names(writers: Sequence[tuple[Use, dict[str, str]]]) -> dict[str, str]:
    """For each placeholder, the name that most students gave it, if enough did."""
    given = dict.fromkeys((use.student, *pair) for use, names in writers for pair in names.items())
    usual: dict[str, str] = {}
    for (placeholder, name), students in Counter(one[1:] for one in given).most_common():
        if students >= MIN_STORED_STUDENTS and placeholder not in usual and name not in usual.values():
            usual[placeholder] = name
    return usual


def _elided(token: Node) -> str | None:
    if token.kind.endswith(("integer_literal", "point_literal")) and token.text not in _PLAIN_NUMBERS:
        return "N"
    return _ELIDED.get(token.kind)

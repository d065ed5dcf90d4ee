"""From the transcripts of several solutions to what counts in their output: the results, and their wording."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from kc_core.course.console.typist import Input
from kc_core.interpreter.world import Event
from kc_core.java.syntax import Node
from kc_core.problems.console.output import Line, is_number, is_word, lines_of, prints_literal, tokens_of
from kc_core.problems.console.wording import Wording, is_prompt, split_line

FEWEST_FOR_LABELS = 8  # authors; fewer may agree on a label's words by chance
FEWEST_FOR_EXACT = 10
_MOST_TEMPLATES = 60
_USUALLY = 0.8
_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True, eq=False)
class Output:
    """One solution's lines of results on each input that it got through."""

    results: Mapping[Input, Sequence[Line]]
    prompts: frozenset[str]  # their words
    literals: frozenset[str]
    weight: int  # how many authors wrote it

    @staticmethod
    def of(transcripts: Mapping[Input, Sequence[Event]], literals: frozenset[str], weight: int) -> Output:
        asking = _prompting_prints(transcripts.values())
        results: dict[Input, list[Line]] = {given: [] for given in transcripts}
        prompts: set[str] = set()
        for given, transcript in transcripts.items():
            for line in lines_of(transcript):
                if is_prompt(line) or (line.nodes and asking.issuperset(line.nodes)):
                    prompts.update(split_line(line, literals, "")[0])
                else:
                    results[given].append(line)
        return Output(results, frozenset(prompts), literals, weight)

    def text(self, given: Input, wording: Wording) -> str:
        return "".join(in_shared_words(line.text, wording, self.literals) + "\n" for line in self.results[given])

    def words(self, given: Input) -> Counter[str]:
        return Counter(word for line in self.results[given] for word in split_line(line, self.literals, "")[0])


def in_shared_words(text: str, wording: Wording, literals: frozenset[str]) -> str:
    """Without any of its program's fixed words that too few authors wrote."""

    def shared(word: re.Match[str]) -> str:
        return word[0] if word[0].lower() in wording.fixed or word[0].lower() not in literals else ""

    return _WORD.sub(shared, text)


def agreed_wording(outputs: Sequence[Output], inputs: Sequence[Input], fewest: int) -> Wording:
    """`outputs` all cover `inputs`. A word counts if every solution prints it on the same occasions.

    Where the solutions are few, it must also depend on the input: "not" then counts, and "Sum" does not.
    """
    authors = sum(output.weight for output in outputs)
    counts = [[output.words(given) for given in inputs] for output in outputs]
    takes_input = any(given.typed or given.files for given in inputs)
    drawn = _drawn(outputs[0], takes_input)
    templates = _templates(outputs, drawn, fewest)
    beside_values = _labels_of_values(outputs[0], drawn)
    optional = []
    for word in sorted({word for template in templates for word in template.split()}):
        series = [[count[word] for count in own] for own in counts]
        usual = [Counter(column).most_common(1)[0][0] for column in zip(*series, strict=True)]
        is_agreed = all(_mostly_same(own, usual) for own in series)
        is_label = (
            takes_input and authors < FEWEST_FOR_LABELS and (word in beside_values or _is_label(word, templates, usual))
        )
        if not is_agreed or is_label:
            optional.append(word)
    texts = [
        ["".join("".join(line.text.split()) for line in output.results[given]) for given in inputs]
        for output in outputs
    ]
    usual_texts = [Counter(column).most_common(1)[0][0] for column in zip(*texts, strict=True)]
    is_exact = authors >= FEWEST_FOR_EXACT and all(_mostly_same(own, usual_texts) for own in texts)
    return Wording(tuple(templates), tuple(optional), drawn, is_exact)


def _is_label(word: str, templates: Sequence[str], counts: Sequence[int]) -> bool:
    """It does not tell one outcome from another."""
    return len(set(counts)) == 1 or (len(templates) > 1 and all(word in text.split() for text in templates))


def _labels_of_values(output: Output, drawn: str) -> set[str]:
    """Where only one kind of line that comes and goes has a value, the value shows it, whatever its words."""
    lines = [[split_line(line, output.literals, drawn) for line in own] for own in output.results.values()]
    counts = [Counter(frozenset(words) for words, _ in own) for own in lines]
    varying = {kind for own in counts for kind in own if len({other[kind] for other in counts}) > 1}
    bare = {frozenset(words) for own in lines for words, values in own if not values}
    return set().union(*varying - bare) - set().union(*bare) if len(varying - bare) == 1 else set()


def _mostly_same(own: Sequence[object], usual: Sequence[object]) -> bool:
    """Passing code can be wrong here and there, which says nothing about its wording."""
    telling = [mine == other for mine, other in zip(own, usual, strict=True) if mine or other]
    return sum(telling) >= _USUALLY * len(telling)


def _prompting_prints(transcripts: Iterable[Sequence[Event]]) -> set[Node]:
    """The prints of fixed text that come before some read every time, and never after the last."""
    always: dict[Node | None, set[Node]] = {}
    closing: set[Node] = set()
    for transcript in transcripts:
        pending: set[Node] = set()
        for event in transcript:
            if event.kind == "read":
                always[event.node] = always.get(event.node, pending) & pending
                pending = set()
            elif event.node and prints_literal(event.node):
                pending.add(event.node)
        closing |= pending
    return set().union(*always.values()) - closing


def _drawn(output: Output, takes_input: bool) -> str:
    """The symbols whose runs differ in length, or all that make lines of their own where nothing is typed."""
    lengths: defaultdict[str, set[int]] = defaultdict(set)
    for line in (line for lines in output.results.values() for line in lines):
        tokens = tokens_of(line.text)
        for token in tokens:
            for symbol in () if is_word(token) or is_number(token) else set(token) - {" "}:
                is_own_line = len(tokens) == 1 and not takes_input
                lengths[symbol].update(range(3) if is_own_line else [token.count(symbol)])
    return "".join(sorted(symbol for symbol, seen in lengths.items() if len(seen) > 2))


def _templates(outputs: Iterable[Output], drawn: str, fewest: int) -> list[str]:
    authors: Counter[str] = Counter()
    for output in outputs:
        lines = (line for lines in output.results.values() for line in lines)
        own = {" ".join(dict.fromkeys(split_line(line, output.literals, drawn)[0])) for line in lines}
        authors.update(dict.fromkeys(own - {""}, output.weight))
    shared = sorted((text for text in authors if authors[text] >= fewest), key=lambda text: (-authors[text], text))
    return shared[:_MOST_TEMPLATES]

"""The inputs to try a problem's solutions on: its samples, variations of them, and what several typists make up."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from statistics import fmean

from kc_core.course.console.samples import repeats_itself, varied
from kc_core.course.console.typist import STEPS, Input, Typist
from kc_core.course.evidence import Compiled
from kc_core.problems.console.output import is_word, literal_tokens, tokens_of

TYPISTS = 4  # at work at once; as many again stand by
TRIES_PER_INPUT = 4
_PATIENCE = 24  # failed sessions, after which a typist is asked no more; each good one makes up for three
_TRIES_WITHOUT_INPUT = 40  # after which a program is taken to read nothing
_USUAL_LINES = 3  # show a fault more plainly than none do, and than ten


def make_inputs(
    solutions: Sequence[Compiled], samples: Sequence[str], shared_words: frozenset[str], wanted: int, random: Random
) -> list[Input]:
    """Distinct, and the simplest first. Of the solutions' keywords, only those made of `shared_words` are typed."""

    def may_type(keyword: str) -> bool:
        return all(token.lower() in shared_words for token in tokens_of(keyword) if is_word(token) and len(token) > 1)

    patience = {Typist(each.program, samples, random, may_type): _PATIENCE for each in solutions[: 2 * TYPISTS]}
    samples_have_rows = any(" " in line.strip() for text in samples for line in text.splitlines())
    in_rows = samples_have_rows or _prefers_rows(list(patience)[:TYPISTS], solutions)
    may_repeat = any(map(repeats_itself, samples))
    found: dict[tuple[object, ...], Input] = {(text, ()): Input(text) for text in samples}
    for number in range(TRIES_PER_INPUT * wanted):
        able = [typist for typist, left in patience.items() if left > 0][:TYPISTS]
        if len(found) >= wanted or not (able or samples) or (number > _TRIES_WITHOUT_INPUT and len(found) <= 1):
            break
        given: Input | None
        if samples and (number % 3 == 0 or not able):
            given = varied(samples, random)
        else:
            typist = able[number % len(able)]
            given = typist.session(in_rows)
            patience[typist] += 3 if given else -1
        if given and (may_repeat or not repeats_itself(given.typed)):
            key = given.typed, given.files
            found[key] = given if given.is_at_bound else found.get(key, given)
    return sorted(found.values(), key=_simplicity)


def _prefers_rows(typists: Sequence[Typist], solutions: Sequence[Compiled]) -> bool:
    """A solution that reads by token takes any layout, so those that read by line decide.

    Where none does, a program that prints no text is fed from a file, in rows, and one with prompts is typed to.
    """

    def share_ended(in_rows: bool) -> float:
        made = [given for typist in typists for _ in range(2) if (given := typist.session(in_rows))]
        return fmean(
            [each.program.run_main(given.world, STEPS).returned for given in made for each in solutions] or [0]
        )

    lead = share_ended(True) - share_ended(False)
    if abs(lead) > 0.02:
        return lead > 0
    return not any(literal_tokens(each.unit.root) for each in solutions[:TYPISTS])


def _simplicity(given: Input) -> tuple[bool, int, str]:
    text = given.typed + "".join(content for _, content in given.files)
    return given.is_odd, len(text) + 4 * abs(text.count("\n") - _USUAL_LINES), text

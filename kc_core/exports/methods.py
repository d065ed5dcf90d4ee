"""A homework file that solves several problems, a method for each, as an attempt at each of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from kc_core.errors import LimitError
from kc_core.exports.options import ReadOptions
from kc_core.exports.records import Account, Record
from kc_core.exports.scores import Outcome
from kc_core.java.outline import outline

_SAMPLED_STUDENTS = 24
_NO_PARAMETERS = re.compile(r"\s*\(\s*\)")


def problems_within(records: Sequence[Record], account: Account) -> dict[str, dict[str, str]]:
    """For each label that covers several problems, the label of each by its method's name."""
    latest: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for record in records:
        if record.is_project and record.code:
            latest[record.problem][record.student] = record.code
    found = {}
    for label, code in latest.items():
        names = _own_methods([code[student] for student in sorted(code)[:_SAMPLED_STUDENTS]])
        if len(names) > 1 and _simple(label) not in map(_simple, names):
            found[label] = names
            account.notes.append(
                f"{label} is read as a problem for each of its methods: {', '.join(names)}. Each takes the score of "
                "the tests that name it; without such tests, it has a score only where the whole has full marks."
            )
    uses = Counter([*{record.problem for record in records}, *(name for names in found.values() for name in names)])
    return {label: {n: n if uses[n] == 1 else f"{label} {n}" for n in names} for label, names in found.items()}


def outcomes_within(
    record: Record, whole: Outcome, labels: Mapping[str, str], options: ReadOptions
) -> dict[str, Outcome]:
    marks: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
    for test, points, maximum in record.tests:
        if named := [name for name in labels if _simple(name) in _simple(test)]:
            marks[max(named, key=len)].append((points, maximum))  # testSumEven is about sumEven, not sum
    outcomes: dict[str, Outcome] = {}
    for name, label in labels.items():
        if (maximum := sum(maximum for _, maximum in marks[name])) > 0:
            share = round(min(max(sum(points for points, _ in marks[name]) / maximum, 0), 1), 9)
            outcomes[label] = share, share >= (options.pass_mark or 1)
        else:
            outcomes[label] = whole if whole[0] == 1 else (None, None)
    return outcomes


def _own_methods(sources: Sequence[str]) -> list[str]:
    """The methods that take arguments and that most students have, but for helpers and what nobody changed."""
    versions: defaultdict[str, list[str]] = defaultdict(list)
    for source in sources:
        try:
            methods = outline(source)
        except LimitError:
            continue
        workers = {m.name: m for m in methods if m.name != "main" and not _NO_PARAMETERS.match(source, m.name_span.end)}
        for name, method in workers.items():
            if not (method.callers - {name}) & workers.keys():
                versions[name].append("".join(method.unit_text.split()))
    shared = [name for name, texts in versions.items() if 2 * len(texts) > len(sources)]
    return [name for name in shared if len(set(versions[name])) > 1 or len(sources) == 1]


def _simple(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())

"""The KCs against the constructs: whether their names are true, and which of them no construct could stand for."""

from collections import Counter, defaultdict
from itertools import chain

from kc_core.evaluation.tables import Cell, Table, mean_of
from kc_core.evaluation.trial import Measured, Trial, last_solutions
from kc_core.model.features.construct_rules import construct_of
from kc_core.model.features.construct_truth import constructs_shown
from kc_core.model.features.constructs import lineage

RECURRING = 3  # problems
SAME_CODE = 0.5  # the Jaccard index from which a KC is, in the main, one construct


def measure_names(trial: Trial) -> Measured:
    """On every subtree of the held-out solutions. The labels and series list the KCs that go beyond the constructs."""
    kcs = trial.model.kcs
    places = [(one, node) for one in last_solutions(trial.test) for node in one.reading.subtrees]
    found = kcs.of_all((node, one.sample.unit) for one, node in places)
    shown = [constructs_shown(node, one.sample.unit) for one, node in places]
    learned = [(*place, kc, own) for place, kc, own in zip(places, found, shown, strict=True) if not kc.is_topic]

    overall = Counter(chain.from_iterable(shown))
    members: defaultdict[int, list[tuple[str, ...]]] = defaultdict(list)
    for _, _, kc, own in learned:
        members[kc.id].append(own)
    truth, overlaps = {}, {}
    for id, group in members.items():
        truth[id] = sum(not set(one).isdisjoint(kcs.get(id).constructs) for one in group) / len(group)
        inside = Counter(chain.from_iterable(group))
        overlaps[id] = max(both / (len(group) + overall[key] - both) for key, both in inside.items())
    beyond = [
        kcs.get(id) for id in sorted(members) if overlaps[id] < SAME_CODE and len(kcs.get(id).problems) >= RECURRING
    ]

    students = [one.student for one, *_ in learned]
    cells = {
        "subtrees that a cluster takes": mean_of([not kc.is_topic for kc in found], [one.student for one, _ in places]),
        "of those, the name is true of": mean_of(
            [not set(own).isdisjoint(kc.constructs) for *_, kc, own in learned], students
        ),
        "the same, by a subtree's main construct alone": mean_of(
            [
                not set(lineage(construct_of(node, one.sample.unit))).isdisjoint(kc.constructs)
                for one, node, kc, _ in learned
            ],
            students,
        ),
        "KCs whose name is true of 85%": Cell(
            sum(share >= 0.85 for share in truth.values()) / len(truth) if truth else None
        ),
        "recurring KCs that no construct matches": Cell(len(beyond)),
    }
    series = {
        "problems": [float(len(kc.problems)) for kc in beyond],
        "overlap with the likest construct": [overlaps[kc.id] for kc in beyond],
    }
    return Measured(cells, series, [kc.name for kc in beyond])


def beyond_constructs(recipe: str, fold: Measured) -> Table:
    rows = {
        name: {column: Cell(values[row]) for column, values in fold.series.items()}
        for row, name in enumerate(fold.labels)
    }
    note = (
        f"In the first fold. Each is practised in {RECURRING} problems or more, "
        f"and its code has a Jaccard index under {SAME_CODE} with that of every construct."
    )
    return Table(f"Recurring KCs that no construct matches, {recipe}", rows, note)

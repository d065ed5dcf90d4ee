"""Choosing, from thousands of candidates, the few examples that reject the most wrong code."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any, Generic

from kc_core.course.evidence import Compiled
from kc_core.course.oracle import Candidate, Stored

# Something that an example should expose, such as a failing submission or a mutant: does this candidate?
Fault = Callable[[Candidate[Any]], bool]


class Selection(Generic[Stored]):
    def __init__(self, most: int, kept: Iterable[Candidate[Stored]] = ()) -> None:
        self._most = most
        self.chosen: dict[Candidate[Stored], None] = dict.fromkeys(kept)

    def expose(
        self, faults: Iterable[Fault], candidates: Sequence[Candidate[Stored]], witnesses: int = 1
    ) -> list[Fault]:
        """Chooses the first candidates that each fault shows on, and gives back the faults that show on none."""
        return [fault for fault in faults if not self._expose(fault, candidates, witnesses)]

    def fill(self, candidates: Iterable[Candidate[Stored]], size: int) -> None:
        unchosen = (candidate for candidate in candidates if candidate not in self.chosen)
        self.chosen.update(dict.fromkeys(islice(unchosen, max(0, size - len(self.chosen)))))

    def _expose(self, fault: Fault, candidates: Sequence[Candidate[Stored]], witnesses: int) -> bool:
        found = len(list(islice(filter(fault, self.chosen), witnesses)))
        for candidate in candidates:
            if found >= witnesses or len(self.chosen) >= self._most:
                break
            if candidate not in self.chosen and fault(candidate):
                self.chosen[candidate] = None
                found += 1
        return found > 0


def fault_of(wrong: Compiled, steps: int) -> Fault:
    return lambda candidate: not candidate.case.passes(wrong.program, steps)


def in_turn(
    candidates: Iterable[Candidate[Stored]], group_of: Callable[[Candidate[Stored]], Hashable]
) -> Iterator[Candidate[Stored]]:
    """One of each group, then a second of each, so that a rare group is not crowded out."""
    groups: dict[Hashable, list[Candidate[Stored]]] = {}
    for candidate in candidates:
        groups.setdefault(group_of(candidate), []).append(candidate)
    return (candidate for row in zip_longest(*groups.values()) for candidate in row if candidate)

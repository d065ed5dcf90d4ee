"""What a problem's solutions agree that each step of a sequence does."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from kc_core.course.console.agreement import Output, agreed_wording
from kc_core.course.console.typist import Input
from kc_core.course.evidence import Compiled, count_authors
from kc_core.course.oracle import FEWEST_TO_OUTVOTE, MOST_DISSENT, SECOND_READING
from kc_core.interpreter.machine import UNKNOWN_TEXT
from kc_core.interpreter.shapes import Value
from kc_core.interpreter.world import Event
from kc_core.problems.console.output import literal_tokens
from kc_core.problems.sequences.cases import Interface
from kc_core.problems.sequences.comparing import Aspect, as_events, first_difference, returns_text
from kc_core.problems.sequences.members import Member
from kc_core.problems.sequences.steps import NEW, OBJECT, Effect, Step, perform, without

STEPS = 60_000
WORDING_STEPS = 40
LEAST_AGREED = 0.5  # of a member's calls; below that, the solutions agree on the rest by chance
LONGEST_TEXT = 700
_NO_ANSWER = ("NaN", "Infinity", "2147483647", "2147483648", UNKNOWN_TEXT)

Row = list[tuple[Compiled, Effect]]  # what one step did in each solution that took it


def effects_of(solution: Compiled, interface: Interface, steps: Sequence[Step]) -> list[Effect]:
    """As far as it gets without a crash. None after an overflow, which says more of the machine than the task."""
    effects: list[Effect] = []

    def goes_on(at: int, effect: Effect) -> bool:
        effects.append(effect)
        return (effect.was_made or interface.members[steps[at].member].is_query) and not _crashed(effect)

    outcome = perform(solution.program, interface.methods_in(solution.unit), steps, goes_on, STEPS)
    return [] if outcome.overflowed else effects


class Agreement:
    def __init__(
        self, members: Sequence[Member], solutions: Sequence[Compiled], fewest: int, samples: Sequence[Sequence[Step]]
    ) -> None:
        """Which effects of each member count, and how their text is compared, is settled on the `samples`."""
        self._solutions = solutions
        self._fewest = fewest
        self.interface = Interface(members)
        calls: dict[int, list[tuple[Step, int, Row]]] = {at: [] for at in range(len(members))}
        for steps in samples:
            for at, row in enumerate(self._rows(steps)):
                calls[steps[at].member].append((steps[at], at, row))
        self._aspects = [_aspects_of(member, [row for *_, row in calls[at]]) for at, member in enumerate(members)]
        worded = [
            self._worded(member, self._aspects[at], [row for *_, row in calls[at]]) for at, member in enumerate(members)
        ]
        self.interface = Interface(worded)
        for member, aspects in enumerate(self._aspects):
            for aspect in sorted(aspects):
                agreed = [
                    self._agreed(*call, {aspect}) is not None for call in calls[member] if not _is_stopped(call[2])
                ]
                if sum(agreed) <= LEAST_AGREED * len(agreed):
                    aspects.remove(aspect)

    def settled(self, steps: Sequence[Step]) -> tuple[Step, ...]:
        """With what each should do. A look on which solutions differ is left out; such a change ends the sequence."""
        members = self.interface.members
        answered: list[Step] = []
        disputed = set()
        rows = self._rows(steps)
        for at, (step, row) in enumerate(zip(steps, rows, strict=False)):
            agreed = self._agreed(step, at, row, self._aspects[step.member])
            if agreed and not _may_be_tie(steps, at, agreed):
                answered.append(agreed)
            elif members[step.member].is_query:
                answered.append(step)
                disputed.add(at)
            else:
                break
        if disputed:  # they might have mattered after all, and a crash in one hides the later steps
            return self.settled(without(steps, disputed))
        while answered and not _checks_anything(answered[-1]):
            answered.pop()
        return tuple(answered)

    def _rows(self, steps: Sequence[Step]) -> list[Row]:
        runs = [(solution, effects_of(solution, self.interface, steps)) for solution in self._solutions]
        rows = (
            [(solution, run[at]) for solution, run in runs if at < len(run) and run[at].was_made]
            for at in range(len(steps))
        )
        return list(rows)

    def _agreed(self, step: Step, at: int, row: Row, aspects: set[Aspect]) -> Step | None:
        member, everyone = self.interface.members[step.member], count_authors(self._solutions)
        may_outvote = self._fewest > 1 and everyone >= FEWEST_TO_OUTVOTE
        most_dissent = int(MOST_DISSENT * everyone) if may_outvote else 0
        groups: list[tuple[Step, list[Compiled]]] = []
        for solution, effect in row:
            literals = literal_tokens(solution.unit.root)
            alike = (group for answer, group in groups if not first_difference(member, answer, at, effect, literals))
            if (group := next(alike, None)) is not None:
                group.append(solution)
            elif not _crashed(effect):
                groups.append((_answer(step, effect, aspects), [solution]))
        if not groups:
            return None
        (_, group), *rivals = sorted(groups, key=lambda pair: -count_authors(pair[1]))
        backers = count_authors(group)
        has_second_reading = any(count_authors(rival) > max(1, SECOND_READING * everyone) for _, rival in rivals)
        if count_authors(solution for solution, _ in row) - backers > most_dissent or has_second_reading:
            return None
        if backers < max(self._fewest, everyone / 2):
            return None
        return self._as_most_write_it(step, [(s, effect) for s, effect in row if s in group], aspects)

    def _as_most_write_it(self, step: Step, row: Row, aspects: set[Aspect]) -> Step | None:
        """Text is stored only in words that enough authors wrote."""
        answers = [(_answer(step, effect, aspects), solution) for solution, effect in row]
        spellings = [repr((answer.returns, answer.prints)) for answer, _ in answers]
        counts = Counter(text for text, (_, solution) in zip(spellings, answers, strict=True) for _ in solution.authors)
        spelling, writers = counts.most_common(1)[0]
        is_usable = len(spelling) <= LONGEST_TEXT and not any(text in spelling for text in _NO_ANSWER)
        return answers[spellings.index(spelling)][0] if is_usable and writers >= self._fewest else None

    def _worded(self, member: Member, aspects: set[Aspect], rows: Sequence[Row]) -> Member:
        is_returned = returns_text(member)
        if not (is_returned or "prints" in aspects):
            return member
        said: dict[Compiled, dict[Input, Sequence[Event]]] = {}
        for number, row in enumerate(rows):
            for solution, effect in row if not _is_stopped(row) else ():
                given = Input(str(number))
                said.setdefault(solution, {})[given] = as_events(effect.value) if is_returned else effect.events
        said = {solution: own for solution, own in said.items() if 2 * len(own) >= max(map(len, said.values()))}
        common = [given for given in next(iter(said.values()), {}) if all(given in own for own in said.values())]
        if not common:
            aspects.clear()
            return member
        outputs = [Output.of(own, literal_tokens(each.unit.root), len(each.authors)) for each, own in said.items()]
        return replace(member, wording=agreed_wording(outputs, common[:WORDING_STEPS], self._fewest))


def _aspects_of(member: Member, rows: Sequence[Row]) -> set[Aspect]:
    """What most solutions do on some call. Printing beside a result is a student's own debugging."""
    aspects: set[Aspect] = set() if member.returns == "void" or member.is_constructor else {"returns"}
    for row in rows if member.returns == "void" else ():
        if 2 * sum(bool(effect.events) for _, effect in row) > len(row):
            aspects.add("prints")
        if 2 * sum(effect.has_changed_arguments for _, effect in row) > len(row):
            aspects.add("after")
    return aspects


def _answer(step: Step, effect: Effect, aspects: set[Aspect]) -> Step:
    call = Step(step.member, step.arguments, step.receiver, step.times)
    if effect.thrown:
        return replace(call, throws=effect.thrown.name)
    return replace(
        call,
        returns=(effect.value,) if "returns" in aspects else (),
        prints="".join(event.text for event in effect.events) if "prints" in aspects else None,
        after=effect.after if "after" in aspects else None,
    )


def _crashed(effect: Effect) -> bool:
    """An exception that the solution did not throw itself."""
    return effect.thrown is not None and (effect.thrown.node is None or effect.thrown.node.kind != "throw_statement")


def _is_stopped(row: Row) -> bool:
    return not row or any(effect.thrown for _, effect in row)


def _checks_anything(step: Step) -> bool:
    return bool(step.returns or step.throws) or step.prints is not None or step.after is not None


def _may_be_tie(steps: Sequence[Step], at: int, answer: Step) -> bool:
    """Whether it picks one of several things that weigh the same or are as long. Any of them may be right."""
    picked = answer.returns[0] if answer.returns else None
    if isinstance(picked, dict) and 0 <= picked.get(OBJECT, at) < at:
        made = steps[picked[OBJECT]]
        others = (step for step in steps[:at] if step is not made and step.member == made.member)
        pairs = (pair for step in others for pair in zip(step.arguments, made.arguments, strict=True))
        return any(ours == theirs and type(ours) in (int, float) for ours, theirs in pairs)
    if not isinstance(picked, str) or answer.receiver is None:
        return False
    given = {
        (step.member, _text(value))
        for step in steps[:at]
        if step.receiver == answer.receiver
        for value in step.arguments
    }
    return any((member, picked) in given and text != picked and len(text) == len(picked) for member, text in given)


def _text(value: Value) -> str:
    return value if isinstance(value, str) else str(value.get(NEW, "")) if isinstance(value, dict) else ""

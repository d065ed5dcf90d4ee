"""What a problem's solutions agree that each step of a sequence does."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from kc_core.course.classes.scope import is_open_question, lists_what_was_given
from kc_core.course.console.agreement import Output, agreed_wording, in_shared_words
from kc_core.course.console.typist import Input
from kc_core.course.evidence import Compiled, count_authors
from kc_core.course.oracle import SECOND_READING, most_dissent
from kc_core.interpreter.machine import UNKNOWN_TEXT
from kc_core.interpreter.world import Event
from kc_core.problems.sequences.cases import Interface
from kc_core.problems.sequences.comparing import Aspect, as_events, first_difference, returns_text
from kc_core.problems.sequences.members import Member
from kc_core.problems.sequences.steps import Effect, Step, perform, without

STEPS = 60_000
WORDING_STEPS = 40
LEAST_AGREED = 0.5  # of a member's calls; below that, the solutions agree on the rest by chance
LONGEST_TEXT = 700
_NO_ANSWER = ("NaN", "Infinity", "2147483647", "2147483648", UNKNOWN_TEXT)

Row = list[tuple[Compiled, Effect]]  # what one step did in each solution that took it


def effects_of(solution: Compiled, interface: Interface, steps: Sequence[Step]) -> list[Effect]:
    """None after an overflow, which says more of the machine than of the task."""
    effects: list[Effect] = []

    def goes_on(at: int, effect: Effect) -> bool:
        effects.append(effect)
        return effect.was_made or interface.members[steps[at].member].is_query

    outcome = perform(solution.program, interface.methods_in(solution.unit), steps, goes_on, STEPS)
    return [] if outcome.overflowed else effects


class Agreement:
    def __init__(
        self, members: Sequence[Member], solutions: Sequence[Compiled], fewest: int, samples: Sequence[Sequence[Step]]
    ) -> None:
        """Which effects of each member count, and how their text is compared, is settled on the `samples`."""
        self._solutions = solutions
        self._fewest = fewest
        self._authors = count_authors(solutions)
        self._most_dissent = most_dissent(self._authors, from_reference=fewest == 1)
        self.interface = Interface(members)
        calls: list[list[tuple[Step, int, Row]]] = [[] for _ in members]
        for steps in samples:
            for at, (step, row) in enumerate(zip(steps, self._rows(steps), strict=True)):
                if row and not any(effect.thrown for _, effect in row):
                    calls[step.member].append((step, at, row))
                elif not members[step.member].is_query:
                    break
        rows = [[row for *_, row in own] for own in calls]
        self._aspects = list(map(_aspects_of, members, rows))
        self.interface = Interface(list(map(self._worded, members, self._aspects, rows)))
        for own, aspects in zip(calls, self._aspects, strict=True):
            for aspect in sorted(aspects):
                if sum(self._agreed(*call, {aspect}) is not None for call in own) <= LEAST_AGREED * len(own):
                    aspects.remove(aspect)

    def settled(self, steps: Sequence[Step], retries: int = 2) -> tuple[Step, ...]:
        """With what each should do, and without those on which the solutions differ."""
        members = self.interface.members
        answered: list[Step] = []
        disputed = set()
        for at, (step, row) in enumerate(zip(steps, self._rows(steps), strict=True)):
            agreed = self._agreed(step, at, row, self._aspects[step.member])
            if agreed and not is_open_question(members, steps, at, agreed, self._authors):
                answered.append(replace(agreed, any_order=lists_what_was_given(steps[:at], agreed)))
                continue
            disputed.add(at)
            answered.append(Step(step.member, step.arguments, step.receiver, step.times))
            if not members[step.member].is_query:  # the later steps must be taken again without it
                rest = without(steps if retries else steps[:at], disputed)
                return self.settled(rest, max(0, retries - 1))
        answered = without(answered, disputed)
        while answered and not _checks_anything(answered[-1]):
            answered.pop()
        return tuple(answered)

    def _rows(self, steps: Sequence[Step]) -> list[Row]:
        rows: list[Row] = [[] for _ in steps]
        for solution in self._solutions:
            for row, effect in zip(rows, effects_of(solution, self.interface, steps), strict=False):
                if effect.was_made:
                    row.append((solution, effect))
        return rows

    def _agreed(self, step: Step, at: int, row: Row, aspects: set[Aspect]) -> Step | None:
        """The step with the first solution's answer that enough of the others bear out."""
        for answer in self._answers(step, row, aspects):
            backers = self._backers(answer, at, row)
            others = [(solution, effect) for solution, effect in row if solution not in backers]
            is_backed = count_authors(backers) >= max(self._fewest, self._authors / 2)
            if is_backed and count_authors(solution for solution, _ in others) <= self._most_dissent:
                rivals = (self._backers(rival, at, others) for rival in self._answers(step, others, aspects))
                has_second_reading = any(
                    count_authors(each) > max(1, SECOND_READING * self._authors) for each in rivals
                )
                return answer if _is_usable(answer) and not has_second_reading else None
        return None

    def _backers(self, answer: Step, at: int, row: Row) -> list[Compiled]:
        member, literals_in = self.interface.members[answer.member], self.interface.literals_in
        return [
            each for each, effect in row if not first_difference(member, answer, at, effect, literals_in(each.unit))
        ]

    def _answers(self, step: Step, row: Row, aspects: set[Aspect]) -> Iterator[Step]:
        """The distinct ones, as a model may store them."""
        member, given = self.interface.members[step.member], []
        for solution, effect in row:
            answer = Step(step.member, step.arguments, step.receiver, step.times)
            if effect.thrown:
                answer = replace(answer, throws=effect.thrown.name)
            else:
                value = effect.value
                if returns_text(member) and isinstance(value, str):
                    value = self._in_shared_words(value, member, solution)
                printed = "".join(event.text for event in effect.events)
                answer = replace(
                    answer,
                    returns=(value,) if "returns" in aspects else (),
                    prints=self._in_shared_words(printed, member, solution) if "prints" in aspects else None,
                    after=effect.after if "after" in aspects else None,
                )
            if not _crashed(effect) and answer not in given:
                given.append(answer)
                yield answer

    def _in_shared_words(self, text: str, member: Member, solution: Compiled) -> str:
        if self._fewest == 1 or not member.wording:
            return text
        return in_shared_words(text, member.wording, self.interface.literals_in(solution.unit))

    def _worded(self, member: Member, aspects: set[Aspect], rows: Sequence[Row]) -> Member:
        is_returned = returns_text(member)
        if not (is_returned or "prints" in aspects):
            return member
        said: dict[Compiled, dict[Input, Sequence[Event]]] = {}
        for number, row in enumerate(rows):
            for solution, effect in row:
                events = as_events(effect.value) if is_returned else effect.events
                said.setdefault(solution, {})[Input(str(number))] = events
        said = {solution: own for solution, own in said.items() if 2 * len(own) >= len(rows)}
        common = [given for given in next(iter(said.values()), {}) if all(given in own for own in said.values())]
        if not common:
            aspects.clear()
            return member
        literals_in = self.interface.literals_in
        outputs = [Output.of(own, literals_in(each.unit), len(each.authors)) for each, own in said.items()]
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


def _is_usable(answer: Step) -> bool:
    spelling = repr((answer.returns, answer.prints))
    return len(spelling) <= LONGEST_TEXT and not any(text in spelling for text in _NO_ANSWER)


def _crashed(effect: Effect) -> bool:
    """An exception that the solution did not throw itself."""
    return effect.thrown is not None and (effect.thrown.node is None or effect.thrown.node.kind != "throw_statement")


def _checks_anything(step: Step) -> bool:
    return bool(step.returns or step.throws) or step.prints is not None or step.after is not None

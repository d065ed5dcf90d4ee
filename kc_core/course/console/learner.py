"""A console problem's sessions: made-up input, what the solutions agree to print, and a choice among those."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random
from statistics import median_low

from msgspec.structs import replace

from kc_core.course.console.agreement import Output, agreed_wording
from kc_core.course.console.choice import Agreed, choose_sessions
from kc_core.course.console.inputs import make_inputs
from kc_core.course.console.typist import STEPS, Input
from kc_core.course.evidence import Compiled, Evidence, compile_distinct, count_authors
from kc_core.course.oracle import Candidate, MajorityOracle
from kc_core.errors import KcError
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.world import World
from kc_core.problems.console.differences import lines_read
from kc_core.problems.console.output import literal_tokens, tokens_of
from kc_core.problems.console.sessions import Console, Session, SessionCase
from kc_core.problems.console.wording import Wording

MOST_SOLUTIONS = 60
COMPARED_SOLUTIONS = 12  # whose wording is compared
FEWEST_INPUTS, MOST_INPUTS = 50, 150
WORK = 2_000_000  # steps of all solutions on all inputs
MOST_FAILING = 100
LONGEST_OUTPUT = 1500
LEAST_AGREED = 0.1  # of the ordinary inputs; below that, the solutions are not solving one problem

_OPEN_ENDED = "its solutions print different things, so it seems open-ended"
_NOT_AN_ANSWER = re.compile(r"NaN|Infinity|214748364[78]|922337203685477580[78]|\bnull\b|\ufffd")


class LeftAlone(KcError):
    """Why a problem gets no sessions, worded to follow its name."""


def learn_sessions(evidence: Evidence, samples: Sequence[str] = ()) -> Console:
    """`samples` are inputs from the assignment's own tests. Raises LeftAlone."""
    random = Random(f"{evidence.seed} {evidence.problem.key}")
    solutions, cost = _quickest(_with_main(compile_distinct(evidence.passing)[0]), samples)
    wanted = max(FEWEST_INPUTS, min(MOST_INPUTS, WORK // max(1, cost * len(solutions))))
    inputs = make_inputs(solutions[:COMPARED_SOLUTIONS], samples, _shared_words(solutions, evidence), wanted, random)
    outputs = _outputs(solutions[:COMPARED_SOLUTIONS], inputs)
    common = [given for given in inputs if all(given in output.results for output in outputs)]
    if not common or sum(output.weight for output in outputs) < evidence.fewest_authors:
        raise LeftAlone(_why_not_run(solutions))
    wording = agreed_wording(outputs, common, evidence.fewest_authors)
    wording, solutions = _settled(wording, outputs, solutions, common)
    if count_authors(solutions) < evidence.fewest_authors:
        raise LeftAlone(_OPEN_ENDED)

    oracle = MajorityOracle(solutions, evidence.problem.from_reference, STEPS)
    agreed = [each for given in inputs if (each := _agreed(given, outputs, wording, oracle))]
    fewest_agreed = max(1, LEAST_AGREED * sum(not given.is_odd for given in inputs))
    if sum(not each.given.is_odd for each in agreed) < fewest_agreed or not _tests_anything(agreed, wording):
        raise LeftAlone(_OPEN_ENDED)
    prompts = Counter(word for output in outputs for word in output.prompts for _ in range(output.weight))
    shared = tuple(sorted(word for word, authors in prompts.items() if authors >= evidence.fewest_authors))
    failing = _with_main(compile_distinct(evidence.failing)[0])[:MOST_FAILING]
    return replace(choose_sessions(agreed, wording, oracle, failing, random), prompts=shared)


def _with_main(code: Sequence[Compiled]) -> list[Compiled]:
    return [each for each in code if each.unit.has_main]


def _quickest(solutions: Sequence[Compiled], samples: Sequence[str]) -> tuple[list[Compiled], int]:
    """Without those that take far more steps than most, as by filling a huge table; and the steps of the middle one."""
    world = World(min(samples, key=len)) if samples else World("2\n" * 20)
    costs = {}
    for solution in solutions[: 2 * MOST_SOLUTIONS]:
        solution.program.run_main(world, STEPS)
        costs[solution] = solution.program.steps_used
    usual = median_low(costs.values() or [0])
    return [each for each, cost in costs.items() if cost <= 1000 + 3 * usual][:MOST_SOLUTIONS], usual


def _shared_words(solutions: Sequence[Compiled], evidence: Evidence) -> frozenset[str]:
    """Those in the texts of enough authors to go into a model."""
    writers: defaultdict[str, set[str]] = defaultdict(set)
    for solution in solutions:
        for word in literal_tokens(solution.unit.root):
            writers[word] |= solution.authors
    return frozenset(word for word, authors in writers.items() if len(authors) >= evidence.fewest_authors)


def _outputs(solutions: Sequence[Compiled], inputs: Sequence[Input]) -> list[Output]:
    """Of the solutions that get through most of what others do."""
    transcripts = []
    overflowing = set()
    for solution in solutions:
        runs = {given: solution.program.run_main(given.world, STEPS, transcript=True) for given in inputs}
        overflowing |= {given for given, run in runs.items() if run.overflowed}
        transcripts.append({given: run.transcript for given, run in runs.items() if _is_clean(given, run)})
    most = max(map(len, transcripts), default=0)
    return [
        Output.of(
            {g: t for g, t in own.items() if g not in overflowing}, literal_tokens(each.unit.root), len(each.authors)
        )
        for each, own in zip(solutions, transcripts, strict=True)
        if 2 * len(own) > most
    ]


def _is_clean(given: Input, run: Outcome) -> bool:
    is_all_read = lines_read(run) >= len(given.typed.rstrip().splitlines())
    return run.returned and is_all_read and not run.read_past_input and len(run.printed) <= LONGEST_OUTPUT


def _why_not_run(solutions: Sequence[Compiled]) -> str:
    for solution in solutions:
        outcome = solution.program.run_main(World(supply=lambda *_: "1"), STEPS)
        if outcome.needs_seed:
            return "its solutions use random numbers"
        if outcome.abstained and not outcome.exhausted:
            return "its solutions use something that cannot be run"
    return "no input was found that its solutions all take; give a sample with --tests"


def _settled(
    wording: Wording, outputs: Sequence[Output], solutions: Sequence[Compiled], inputs: Sequence[Input]
) -> tuple[Wording, list[Compiled]]:
    """The wording that most solutions meet, and those that do. The others differ in more than a corner."""

    def meeting(tried: Wording) -> list[Compiled]:
        ordinary = [given for given in inputs if not given.is_odd] or inputs
        sample = ordinary[:: 1 + len(ordinary) // 12]
        cases = [SessionCase(_session(given, _texts(given, outputs, tried)[0]), tried) for given in sample]
        return [each for each in solutions if 2 * sum(c.passes(each.program, STEPS) for c in cases) > len(cases)]

    best, met = wording, meeting(wording)
    if len(met) < len(solutions):
        lenient = replace(wording, allows_remarks=True, is_exact=False)
        if len(more := meeting(lenient)) > len(met):
            best, met = lenient, more
    return best, met if 3 * count_authors(met) >= 2 * count_authors(solutions) else []


def _texts(given: Input, outputs: Sequence[Output], wording: Wording) -> list[str]:
    """What the solutions print, the commonest first."""
    votes: Counter[str] = Counter()
    for output in outputs:
        if given in output.results:
            votes[output.text(given, wording)] += output.weight
    return sorted(votes, key=lambda text: (-votes[text], len(text)))


def _session(given: Input, printed: str) -> Session:
    return Session(given.typed, printed, dict(given.files))


def _agreed(given: Input, outputs: Sequence[Output], wording: Wording, oracle: MajorityOracle) -> Agreed | None:
    if 2 * sum(given in output.results for output in outputs) <= len(outputs):
        return None
    for text in _texts(given, outputs, wording)[:2]:
        case = SessionCase(_session(given, text), wording)
        if not _NOT_AN_ANSWER.search(text) and oracle.agrees(case):
            steps = oracle.solutions[-1].program.steps_used
            return Agreed(given, Candidate(case.session, case, 300 + 10 * case.size + 4 * steps))
    return None


def _tests_anything(agreed: Sequence[Agreed], wording: Wording) -> bool:
    sessions = [each.candidate.example for each in agreed]
    tokens = [token for session in sessions for line in session.printed.splitlines() for token in tokens_of(line)]
    required = sum(len(wording.required(line)) for session in sessions for line in session.printed.splitlines())
    if not any(session.size for session in sessions):
        return 2 * required >= sum(token[0].isalnum() for token in tokens) and required > 0
    return required > 0 or len({session.typed.count("\n") for session in sessions if not session.printed}) > 1

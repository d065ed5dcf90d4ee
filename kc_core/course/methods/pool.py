"""The inputs tried on one method, each with its answer, ordinary and simple ones first."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random

from kc_core.course.constants import Constants
from kc_core.course.evidence import Compiled
from kc_core.course.inputs import Arguments, InputMaker
from kc_core.course.methods.answers import STEPS, Answers, Call
from kc_core.course.methods.conditions import Condition, infer_conditions, leaves
from kc_core.course.methods.scope import Oddity, Scope
from kc_core.course.methods.simplicity import complexity
from kc_core.model.problems import Problem

INPUTS = 1_200
COMPARED_INPUTS = 240
RARE_BRANCH = 12  # inputs that take it
TRACED_SOLUTIONS = 3
NEIGHBOURS = 300
LARGE_INPUTS = 60
BEYOND_INT = 2  # examples; they are slow for code that counts its way to the answer


class CandidatePool:
    def __init__(self, problem: Problem, solutions: Sequence[Compiled], constants: Constants, random: Random) -> None:
        self._random = random
        self._maker = InputMaker(problem.signature.parameters, constants, random)
        self._required = [Condition(text, problem) for text in problem.edits.conditions]
        self._is_program = problem.signature.name == "main"
        self._removed = problem.edits.removed
        self._seen: set[str] = set()
        self._paths: dict[Call, frozenset[Hashable]] = {}
        self._efforts: dict[Call, int] = {}

        earlier = self._unseen(list(example.arguments) for example in problem.examples)
        attempts = INPUTS * (12 if self._required else 2)
        made = ([[]] if self._is_program else self._maker.fresh() for _ in range(attempts))
        earlier_inputs, inputs = list(earlier), list(islice(self._unseen(made), INPUTS))
        compared = (inputs + earlier_inputs)[:COMPARED_INPUTS]
        self.answers = Answers(problem.signature, solutions, compared)
        self.answers.any_order |= problem.edits.any_order
        self.inferred = infer_conditions(problem, compared, self.answers.trouble)
        self._traced = [solution.program.traced() for solution in self.answers.typical[:TRACED_SOLUTIONS]]
        self.earlier = self._add(earlier_inputs)
        self._add(inputs)
        self._add(self._unseen(self._near_rare_branches()))
        self._corners = set(map(repr, corners := self._maker.corners()))
        self._add(self._unseen(corners))

        scope = Scope(self.answers, constants, self.inferred, self._paths)
        self.beyond_int = self._beyond_int() if "long" in problem.signature.returns.lower() else []
        everything = [*self._paths, *self.beyond_int]
        self.oddities: dict[Call, set[Oddity]] = {call: scope.oddities(call.example.arguments) for call in everything}
        self.candidates = sorted(everything, key=self._rank)

    def situation(self, call: Call) -> Hashable:
        """Code that is wrong on one input is often wrong on all with its branches, ties, signs and length of work."""
        arguments = call.example.arguments
        if repr(list(arguments)) in self._corners:  # each tells one `<` from `<=` that no other may
            return repr(arguments)
        numbers = [leaf for leaf in leaves(arguments) if type(leaf) in (int, float)]
        ties = tuple(map(arguments.index, arguments))
        is_all_negative = all(number < 0 for number in numbers)
        return self._paths.get(call), self._efforts.get(call), ties, is_all_negative

    def _rank(self, call: Call) -> tuple[int, float, str]:
        oddness = sum(oddity.authors for oddity in self.oddities[call])
        return oddness, complexity(call.example.arguments), repr(call.example.arguments)

    def _add(self, inputs: Iterable[Arguments]) -> list[Call]:
        added = [call for arguments in inputs if (call := self.answers.propose(arguments))]
        for call in added:
            path: set[Hashable] = set()
            for at, traced in enumerate(self._traced):
                traced.run(call.example.arguments, STEPS)
                path.update((at, node.span, taken) for node, taken in traced.branches)
            self._paths[call] = frozenset(path)
            self._efforts[call] = self._traced[0].steps_used.bit_length()
        return added

    def _unseen(self, inputs: Iterable[Arguments]) -> Iterator[Arguments]:
        for arguments in inputs:
            if (key := repr(arguments)) not in self._seen:
                self._seen.add(key)
                if self._is_valid(arguments):
                    yield arguments

    def _is_valid(self, arguments: Arguments) -> bool:
        return tuple(arguments) not in self._removed and all(each.holds(arguments) for each in self._required)

    def _near_rare_branches(self) -> Iterator[Arguments]:
        takers = Counter(branch for path in self._paths.values() for branch in path)
        rare = [call for call, path in self._paths.items() if any(takers[branch] < RARE_BRANCH for branch in path)]
        for call in self._random.choices(rare, k=NEIGHBOURS) if rare and not self._is_program else ():
            arguments = list(call.example.arguments)
            for _ in range(self._random.choice((1, 1, 2))):
                arguments = self._maker.varied(arguments)
            yield arguments

    def _beyond_int(self) -> list[Call]:
        """The smallest inputs whose answers need a long."""
        made = {repr(arguments): arguments for arguments in (self._maker.large() for _ in range(LARGE_INPUTS))}
        found = [
            call for each in filter(self._is_valid, made.values()) if (call := self.answers.propose_beyond_int(each))
        ]
        return sorted(found, key=lambda call: complexity(call.example.arguments))[:BEYOND_INT]

"""Makes input on demand: runs one solution, and whenever it reads, types something that it can use."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from kc_core.course.console.formats import KINDS_READ, Format, Formats, Kind
from kc_core.course.console.values import FILE_NAME, Values
from kc_core.interpreter.program import Program
from kc_core.interpreter.world import ReadKind, World
from kc_core.java.layout import LOOPS
from kc_core.java.syntax import Node

STEPS = 50_000  # of a solution on one session; more would make every hint slow
_PRACTICE = 8  # sessions, by which it knows which reads repeat
_MOST_READS = 90
_LENGTHS = (0, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 8, 11)  # passes of a loop that reads, before it is ended
_LARGEST_CONSTANT = 1_000_000

Site = Node | None  # the call that reads


@dataclass(frozen=True)
class Input:
    typed: str
    files: tuple[tuple[str, str], ...] = ()
    is_odd: bool = False  # perhaps outside the problem: a negative number, an empty list, an unknown command
    is_at_bound: bool = False  # a number is at or beside one that the solution compares it with

    @property
    def world(self) -> World:
        return World(self.typed, dict(self.files))


@dataclass
class _Session:
    values: Values
    length: int
    reads: list[tuple[Site, str, str | None]] = field(default_factory=list)  # each with the keyword in it, if any
    visits: Counter[Site] = field(default_factory=Counter)
    token_sites: set[Site] = field(default_factory=set)
    is_odd: bool = False


class Typist:
    """Learns as it goes which keywords end a loop, and which commands take arguments."""

    def __init__(
        self, program: Program, samples: Sequence[str], random: Random, may_type: Callable[[str], bool]
    ) -> None:
        self._program = program
        self._random = random
        self._may_type = may_type
        self._formats = Formats(program.unit)
        self._files = self._formats.of_files()
        literals = (program.unit.project.typed.constant(node) for node in program.unit.root.tokens())
        self._constants = sorted({n for n in literals if isinstance(n, int | float) and 2 < n <= _LARGEST_CONSTANT})
        self._untried: dict[Format, list[int]] = {}
        self._repeating: set[Site] = set()
        self._tried: Counter[tuple[Site, str]] = Counter()
        self._went_on: set[tuple[Site, str]] = set()
        self._takes_arguments: set[tuple[Site, str]] = set()
        self._seen: defaultdict[Site, list[float]] = defaultdict(list)
        self._breaks: dict[tuple[Site, Site], bool] = {}  # whether a sample starts a new line between two reads
        for sample in samples:
            self._study(sample)
        for _ in range(_PRACTICE):
            self.session()

    def session(self, in_rows: bool = False) -> Input | None:
        """None where the solution does not get through it. `in_rows` puts numbers that belong together on one line."""
        session = _Session(Values(self._random, self._constants, self._untried), self._random.choice(_LENGTHS))
        files = self._made_files(session)
        world = World(files=files, supply=lambda kind, site: self._supply(session, kind, site))
        outcome = self._program.run_main(world, STEPS)
        self._learn(session, outcome.returned)
        if not outcome.returned or outcome.overflowed or outcome.read_past_input:
            return None
        is_empty = session.length == 0 and bool(files or self._repeating & session.visits.keys())
        is_empty |= len(session.reads) == 1 and bool(self._repeating)
        is_odd = session.is_odd or session.values.is_odd or is_empty
        return Input(self._laid_out(session, in_rows), tuple(files.items()), is_odd, session.values.is_at_bound)

    def _supply(self, session: _Session, kind: ReadKind, site: Site) -> str | None:
        is_time = session.visits[site] >= session.length
        if len(session.reads) >= _MOST_READS or (kind == "has" and is_time):
            return None
        session.visits[site] += 1
        if kind == "has":
            site = self._read_after(site)
            kind = _kind_of(site)
        wanted = self._formats.of(site)
        if kind != "line":
            session.token_sites.add(site)
        keyword = self._keyword(site, wanted, is_time)
        if keyword is None or wanted.separator:
            text = self._line(session, site, wanted, KINDS_READ.get(kind), keyword)
        else:
            text = keyword
        session.reads.append((site, text, keyword))
        return text

    def _keyword(self, site: Site, wanted: Format, is_time: bool) -> str | None:
        commands = wanted.fields[0].keywords if 0 in wanted.fields else set()
        near_bounds = {f"{bound + step:g}" for bound in wanted.bounds for step in (-1, 0, 1)}
        keywords = sorted(filter(self._may_type, wanted.keywords | commands))
        if site in self._repeating:
            endings = [word for word in keywords or sorted(near_bounds) if (site, word) not in self._went_on]
            if is_time and endings:
                return self._random.choice(endings)
            keywords = [word for word in keywords if word not in endings or not self._tried[site, word]]
        is_menu = not wanted.is_data and not wanted.bounds and (len(keywords) > 1 or bool(commands))
        is_wanted = self._random.random() < (0.9 if is_menu else 0.2 if wanted.is_data else 0.5)
        return self._random.choice(keywords) if keywords and is_wanted else None

    def _line(self, session: _Session, site: Site, wanted: Format, kind: Kind | None, keyword: str | None) -> str:
        values = session.values
        if keyword is not None and (keyword in wanted.keywords or (site, keyword) not in self._takes_arguments):
            return keyword
        if kind or not wanted.separator:
            is_command = not wanted.is_data and len(wanted.keywords) > 2 and not wanted.bounds
            session.is_odd |= is_command and site in self._repeating
            return values.text(wanted, kind, self._seen.get(site, ()))
        count = max(wanted.fields, default=0) + 1
        if -1 in wanted.fields or count < 2:
            count = max(count, self._random.randint(1, 4))
        rest = wanted.fields.get(-1, Format())
        fields = [self._field(values, wanted.fields.get(at, rest)) for at in range(count)]
        if 0 in wanted.fields and wanted.fields[0].keywords:
            session.is_odd |= keyword is None and not wanted.fields[0].is_data
            fields[0] = values.text(wanted.fields[0]) if keyword is None else keyword
        return wanted.separator.join(fields)

    def _field(self, values: Values, wanted: Format) -> str:
        keywords = sorted(filter(self._may_type, wanted.keywords - {""}))
        return self._random.choice(keywords) if keywords and self._random.random() < 0.4 else values.text(wanted)

    def _made_files(self, session: _Session) -> dict[str, str]:
        if self._files is None:
            return {}
        names, wanted = self._files
        return {
            name: "".join(self._line(session, None, wanted, None, None) + "\n" for _ in range(session.length))
            for name in list(filter(self._may_type, names))[:3] or [FILE_NAME]
        }

    def _learn(self, session: _Session, has_ended: bool) -> None:
        last = {site: at for at, (site, _, _) in enumerate(session.reads)}
        for at, (site, text, keyword) in enumerate(session.reads):
            if at < last[site]:
                self._repeating.add(site)
                self._went_on.add((site, keyword if keyword is not None else text))
            if keyword is not None:
                self._tried[site, keyword] += 1
        if session.reads and not has_ended:
            site, text, keyword = session.reads[-1]
            if keyword == text:
                self._takes_arguments.add((site, keyword))

    def _study(self, sample: str) -> None:
        """Feeds a sample to the solution a token at a time, to see what each read gets and where lines end."""
        tokens = [
            (token, at == len(row) - 1) for row in map(str.split, sample.splitlines()) for at, token in enumerate(row)
        ]
        sites: list[Site] = []

        def supply(_: ReadKind, site: Site) -> str | None:
            sites.append(site)
            return tokens[len(sites) - 1][0] if len(sites) <= len(tokens) else None

        if self._program.run_main(World(supply=supply), STEPS).returned:
            for site, (token, _) in zip(sites, tokens, strict=False):
                if token.replace(".", "", 1).isdecimal():
                    self._seen[site].append(float(token))
            self._breaks.update((pair, ends) for pair, (_, ends) in zip(pairwise(sites), tokens, strict=False))

    def _laid_out(self, session: _Session, in_rows: bool) -> str:
        text = ""
        for (site, typed, _), (following, _, _) in pairwise([*session.reads, (None, "", None)]):
            may_share = in_rows and following is not None and {site, following} <= session.token_sites
            ends_line = self._breaks.get((site, following), not _are_of_one_row(site, following))
            text += typed + (" " if may_share and not ends_line else "\n")
        return text

    def _read_after(self, test: Site) -> Site:
        """The read that a `hasNext` stands guard over."""
        calls = (node for node in self._program.unit.root.walk() if node.kind == "method_invocation")
        return next((c for c in calls if test and c.start > test.start and c["name"].text.startswith("next")), test)


def _kind_of(read: Site) -> ReadKind:
    kinds: dict[str, ReadKind] = {"nextInt": "int", "nextLong": "long", "nextDouble": "double", "next": "word"}
    name = read.get("name") if read else None
    return kinds.get(name.text if name else "", "line")


def _are_of_one_row(read: Site, following: Site) -> bool:
    """A loop's one read makes a row, as do the reads that follow one another in one pass."""
    if read is None or following is None:
        return False
    loop, other = (
        next((above for above in node.ancestors() if above.kind in LOOPS), None) for node in (read, following)
    )
    return loop is other and following.start >= read.start


def reads_input(program: Program) -> bool:
    """Whether its `main` asks for a line or opens a file."""
    asked: list[ReadKind] = []
    program.run_main(World(supply=lambda kind, _: asked.append(kind)), STEPS)
    return bool(asked) or Formats(program.unit).of_files() is not None

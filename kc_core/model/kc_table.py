"""kcs.json: the knowledge components as they are stored."""

import msgspec

KCS = "kcs.json"
BEFORE_PATTERN = ", as in "  # in the name of a learned KC


class WorkedExample(msgspec.Struct, frozen=True):
    problem: str  # a `Problem.key`; empty where the model no longer has the problem
    code: str  # a short piece of readable Java that several passing solutions share


class KnowledgeComponent(msgspec.Struct, frozen=True):
    id: int  # stays the same when a model is trained from this one
    name: str
    description: str = ""  # one sentence for a student
    patterns: tuple[str, ...] = ()  # in `java.patterns` form, commonest first; empty if the class has not met it
    problems: tuple[str, ...] = ()
    examples: tuple[WorkedExample, ...] = ()
    topic: str = ""  # the name of its group
    constructs: tuple[str, ...] = ()  # those that training named it after
    is_topic: bool = False  # it takes the code of its topic that no other KC does
    hidden: bool = False  # left out of the class picture; a hint still names it
    merged_into: int | None = None

    @property
    def skill(self) -> str:
        """The name for a student: without its pattern, which is other code than theirs."""
        return self.name.partition(BEFORE_PATTERN)[0]


class KcTable(msgspec.Struct, frozen=True):
    """Code is looked up by its shape, then in each set of clusters, and last by its construct and the wider ones."""

    components: tuple[KnowledgeComponent, ...]
    by_construct: dict[str, int]  # the topics' own KCs; in format 1, all KCs
    by_shape: dict[int, int] = {}  # the paper's recipe; keyed by `shape_key`
    by_cluster: tuple[tuple[int, ...], ...] = ()  # the KC of each cluster, for each run of training that found some
    settled: tuple[str, ...] = ()  # constructs that had a KC under format 1, whose code no cluster may take

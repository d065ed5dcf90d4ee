"""The part of Java's standard library that can be run. It does what JDK 17 does, or abstains.

Each module has a table of methods for each of its classes, as `interpreter.natives` describes. A module is imported
when a program first uses one of its classes, since most programs use few and start-up time matters.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from importlib import import_module

from kc_core.interpreter.natives import Table

_CLASSES_BY_MODULE = {
    "algorithms": "Collections",
    "arrays": "[] Arrays",
    "assertj": "org.assertj.core.api.Assertions org.assertj.core.data.Offset org.assertj.core.api.AbstractAssert",
    "atomics": "AtomicInteger AtomicLong AtomicBoolean AtomicReference",
    "big_numbers": "BigInteger BigDecimal",
    "bits": "BitSet",
    "builders": "StringBuilder StringBuffer StringJoiner",
    "collectors": "Collectors",
    "containers": "Iterable Collection Iterator",
    "dates": "LocalDate LocalDateTime DayOfWeek Month ChronoUnit Period Duration",
    "files": "File Paths Path Files",
    "functions": (
        "Function BiFunction IntUnaryOperator DoubleUnaryOperator UnaryOperator Predicate BiPredicate "
        "IntPredicate DoublePredicate Consumer BiConsumer IntConsumer"
    ),
    "junit": (
        "org.junit.Assert org.junit.Assume org.junit.jupiter.api.Assertions org.junit.jupiter.api.Assumptions "
        "org.hamcrest.MatcherAssert org.hamcrest.CoreMatchers org.hamcrest.Matchers "
        "org.junit.jupiter.params.provider.Arguments org.junit.rules.ExpectedException org.junit.rules.Timeout"
    ),
    "lists": "List ArrayList Vector Stack ListIterator",
    "locales": "Locale StandardCharsets Charset RoundingMode StandardOpenOption",
    "maps": (
        "Map HashMap LinkedHashMap Hashtable EnumMap TreeMap Map.Entry AbstractMap.SimpleEntry "
        "AbstractMap.SimpleImmutableEntry"
    ),
    "maths": "Math",
    "number_formats": "NumberFormat DecimalFormat DecimalFormatSymbols MessageFormat",
    "numbers": "Byte Short Integer Long Float Double Character Boolean",
    "objects": "Object Objects Class Enum Throwable",
    "optionals": "Optional OptionalInt OptionalLong OptionalDouble",
    "ordering": "Comparator",
    "queues": "LinkedList ArrayDeque PriorityQueue",
    "randomness": "Random ThreadLocalRandom",
    "readers": (
        "InputStream Reader ByteArrayInputStream StringReader FileReader FileInputStream InputStreamReader "
        "BufferedInputStream DataInputStream BufferedReader"
    ),
    "regexes": "Pattern Matcher",
    "scanners": "Scanner",
    "sets": "Set HashSet LinkedHashSet TreeSet EnumSet",
    "streams": "Stream IntStream LongStream DoubleStream",
    "strings": "String",
    "summaries": "IntSummaryStatistics LongSummaryStatistics DoubleSummaryStatistics",
    "system": "System IO Thread",
    "tokenizers": "StringTokenizer StreamTokenizer",
    "writers": (
        "OutputStream Writer PrintStream PrintWriter OutputStreamWriter BufferedWriter BufferedOutputStream "
        "FileWriter FileOutputStream StringWriter ByteArrayOutputStream"
    ),
}


class _Tables(Mapping[str, Table]):
    def __init__(self) -> None:
        self._modules = {name: module for module, names in _CLASSES_BY_MODULE.items() for name in names.split()}
        self._loaded: dict[str, Table] = {}

    def __getitem__(self, name: str) -> Table:
        if name not in self._loaded:
            self._loaded |= import_module(f"{__name__}.{self._modules[name]}").CLASSES
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._modules

    def __iter__(self) -> Iterator[str]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)


CLASSES: Mapping[str, Table] = _Tables()

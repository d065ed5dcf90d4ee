"""The values on which `library_calls` tries the library's methods, as Java text. It says what `#` and `$` stand for."""

_INTS = ["0", "0", "1", "1", "2", "2", "3", "4", "7", "-1", "16", "33", "97", "-130"]
_WORDS = ["", "a", "b", "A", "ab", "abc", "Aa", "BB", "banana", " a b ", "a,b,,c,,", "12", "-7", "1.50", "Åäß", "x\\ny\\n"]
_LIST = "new ArrayList<$E>(Arrays.<$E>asList(#*))"
_MAP = "Stream.<$E>of(#*).collect(Collectors.toMap(x -> x, x -> x, (x, y) -> y))"
_LINES = '"12 ab\\n\\n -3.5 true\\r\\n1,000 9999999999\\nlast"'

VALUES = {
    "int": _INTS,
    "Integer": _INTS,
    "long": ["0L", "1L", "3L", "-5L", "40L", "4000000000L", "Long.MIN_VALUE"],
    "short": ["(short) 0", "(short) -300", "(short) 7"],
    "byte": ["(byte) 0", "(byte) -3", "(byte) 7"],
    "double": ["0.0", "-0.0", "0.5", "1.0", "2.5", "-2.5", "8.0", "0.125", "1234.5678", "1e10", "Double.NaN", "1 / 0.0"],
    "float": ["0f", "0.1f", "-2.5f", "3f", "Float.NaN"],
    "char": ["'a'", "'b'", "'Z'", "'7'", "' '", "','", "'ä'", "'ß'", "'\\n'"],
    "boolean": ["true", "false"],
    "String": [f'"{word}"' for word in _WORDS],
    "CharSequence": ["$String", "new StringBuilder($String)"],
    "StringBuilder": ["new StringBuilder($String)"],
    "Object": ["#", "#", "#", "$String", "$long", "$char", _LIST],
    **{f"{name}[]": [f"{{${name}*}}"] for name in ("int", "long", "double", "char", "boolean", "String", "Integer")},
    "Object[]": ["{#*}"],
    **dict.fromkeys(("List", "Iterable"), (_LIST, _LIST, "Arrays.<$E>asList(#*)", "new LinkedList<$E>(List.of(#, #))")),
    "Collection": [_LIST, f"new HashSet<$E>({_LIST})"],
    "Set": [f"new HashSet<$E>({_LIST})"],
    "Map": [_MAP],
    "Stream": ["Stream.<$E>of(#*)"],
    "IntStream": ["IntStream.of($int*)"],
    "Comparator": ["(x, y) -> y.compareTo(x)", "(x, y) -> x.toString().length() - y.toString().length()"],
    "Predicate": ["x -> x.hashCode() % 2 == 0", "x -> true"],
    **dict.fromkeys(("Function", "UnaryOperator", "IntUnaryOperator", "DoubleUnaryOperator"), ("x -> x + x",)),
    **dict.fromkeys(("BiFunction", "BinaryOperator"), ("(x, y) -> x + y", "(x, y) -> y", "(x, y) -> null")),
    **dict.fromkeys(("IntBinaryOperator", "LongBinaryOperator", "DoubleBinaryOperator"), ("(x, y) -> x * 3 - y",)),
    **dict.fromkeys(("IntPredicate", "LongPredicate", "DoublePredicate"), ("x -> x > 1", "x -> x < 5")),
    **dict.fromkeys(("ToIntFunction", "ToLongFunction", "ToDoubleFunction"), ("x -> x.hashCode()",)),
    **dict.fromkeys(("Consumer", "IntConsumer", "DoubleConsumer"), ('x -> System.out.print(x + " ")',)),
    "BiConsumer": ['(x, y) -> System.out.print(x + "=" + y)'],
    "Supplier": ["() -> #"],
    "Runnable": ['() -> System.out.print("ran")'],
    "BigInteger": ["BigInteger.valueOf($long)", 'new BigInteger("-123456789012345678901234567890")'],
    "BigDecimal": ["BigDecimal.valueOf($int)", *(f'new BigDecimal("{text}")' for text in ("2.50", "-0.125", "1E+3", "0.00"))],
    "RoundingMode": [f"RoundingMode.{mode}" for mode in ("UP", "FLOOR", "HALF_UP", "HALF_EVEN")],
    "LocalDate": ["LocalDate.of(2024, 2, 29)", "LocalDate.of(1999, 12, 31)", "LocalDate.of(2023, 1, 31)"],
    "Locale": ["Locale.US", "Locale.ROOT"],
    "Random": ["new Random($int)"],
}

# By class. Only the static methods are called of one that has none.
RECEIVERS = {
    **dict.fromkeys(("Math", "Objects", "Arrays", "Collections", "Collectors"), ()),
    **{name: VALUES[name] for name in ("String", "StringBuilder", "BigInteger", "BigDecimal", "Stream", "Comparator")},
    **{name: [f"${name.lower()}"] for name in ("Long", "Short", "Byte", "Double", "Float", "Boolean")},
    "Integer": _INTS,
    "Character": ["$char"],
    "StringJoiner": ['new StringJoiner("-", "<", ">")', 'new StringJoiner(", ").add("a").add("b")'],
    **{
        name: [f"new {name}<$E>({_LIST})"]
        for name in (
            *("ArrayList", "LinkedList", "Vector", "ArrayDeque", "PriorityQueue"),
            *("HashSet", "LinkedHashSet", "TreeSet"),
        )
    },
    "Stack": ["Stream.<$E>of(#*).collect(Collectors.toCollection(Stack::new))"],
    "List": [
        *("Arrays.<$E>asList(#*)", "List.of(#, #, #)", f"Collections.unmodifiableList({_LIST})"),
        *("new ArrayList<$E>(List.of(#, #, #, #, #)).subList(1, 4)", "Collections.emptyList()", "Stream.of(#, #).toList()"),
    ],
    "Set": [f"{_MAP}.keySet()", "Set.of(#)", f"Collections.unmodifiableSet(new TreeSet<$E>({_LIST}))"],
    "Collection": [f"{_MAP}.values()"],
    **{name: [f"new {name}<$E, $E>({_MAP})"] for name in ("HashMap", "LinkedHashMap", "TreeMap")},
    "Map": ["Map.of(#, #)", f"Collections.unmodifiableMap({_MAP})"],
    "ListIterator": [f"{_LIST}.listIterator()", "new LinkedList<$E>(List.of(#, #, #)).listIterator(1)"],
    "Optional": ["Optional.of(#)", "Optional.empty()"],
    "OptionalInt": ["OptionalInt.of($int)", "OptionalInt.empty()"],
    "IntStream": VALUES["IntStream"],
    "LongStream": ["LongStream.of($long*)"],
    "DoubleStream": ["DoubleStream.of($double*)", "DoubleStream.of(0.1, 0.2, 0.3, 1e9)"],
    "Random": VALUES["Random"],
    "Scanner": ["new Scanner($String)", f"new Scanner({_LINES})", 'new Scanner("a,,1, 2").useDelimiter(",")'],
    "BufferedReader": ["new BufferedReader(new StringReader($String))"],
    "StringTokenizer": ["new StringTokenizer($String)", 'new StringTokenizer($String, ",a", $boolean)'],
    "Pattern": ['Pattern.compile("a*")', 'Pattern.compile("(a)|,")'],
    "Matcher": ['Pattern.compile("(a)(n)?|b").matcher($String)'],
    "DecimalFormat": ['new DecimalFormat("#,##0.0#")'],
}

# How a value is printed where its own text would not tell much.
SHOWN_AS = {
    "Stream": "{}.limit(9).toList()",
    **dict.fromkeys(("IntStream", "LongStream", "DoubleStream"), "{}.limit(9).boxed().toList()"),
    **dict.fromkeys(("Iterator", "ListIterator"), "{}.next()"),
    **dict.fromkeys(("IntSummaryStatistics", "LongSummaryStatistics", "DoubleSummaryStatistics"), "{}.getMax()"),
    "Comparator": "({} == null)",
    "Collector": "({} == null)",
    "Predicate": "({} == null)",
    "Random": "{}.nextInt()",
    "Scanner": "{}.nextLine()",
    "BufferedReader": "{}.readLine()",
    "StringTokenizer": "{}.countTokens()",
    "Matcher": "{}.find()",
    "DecimalFormat": "{}.format(-1234.5678)",
}

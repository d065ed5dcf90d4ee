sealed interface Term permits Literal, Sum, Sign {}
record Literal(int value) implements Term {}
record Sum(Term left, Term right) implements Term {}
enum Sign implements Term { ZERO, ONE }

int calls = 0;

int value(Term term) {
    calls++;
    return switch (term) {
        case Literal(int n) when n > 99 -> 99;
        case Literal literal -> literal.value();
        case Sum(Literal(var a), Literal(var b)) -> a + b;
        case Sum(var left, Term right) -> value(left) + value(right);
        case Sign sign -> sign.ordinal();
    };
}

String kind(Object thing) {
    return switch (thing) {
        case null -> "nothing";
        case Integer n when n < 0 -> "negative";
        case String s -> """
            text of \
            """ + s.length();
        default -> "other";
    };
}

void main() {
    var term = new Sum(new Sum(new Literal(1), new Literal(2)), new Sum(Sign.ONE, new Literal(500)));
    IO.println(value(term) + " in " + calls);
    for (var thing : Arrays.asList(null, -1, 1, "abc")) IO.println(kind(thing));
    if (!(term.left() instanceof Sum(Literal first, var _))) return;
    IO.println(first);
}

"""Each wrong program has its error on the line marked `//!`. With a JDK, javac is asked to agree."""

import shutil

import pytest

from benchmarks.compile_errors import javac_errors, own_error
from kc_core.java.errors import KINDS
from kc_core.java.project import Project


def in_method(body):
    head = "import java.util.*;\nclass A {\nint own;\nstatic void g(int k) {}\n"
    return f"{head}static int f(int n, String s, int[] a) {{\n{body}\nreturn 0;\n}}\n}}"


STATEMENTS = [
    ("missing-token", "n = 1 //!\nn = 2;"),
    ("missing-token", "if (n > 0 { //!\n}"),
    ("unexpected-token", "n = n +\n; //!"),
    ("unclosed-string", 's = "a; //!\ns = "b";'),
    ("unclosed-character", "char c = 'a; //!"),
    ("illegal-character", "s = “a”; //!"),
    ("bad-literal", "n = 3000000000; //!"),
    ("else-without-if", "if (n > 0); { n++; }\nelse n = 1; //!"),
    ("keyword-as-name", "int class = 1; //!"),
    ("modifier-on-local", "private int m = 1; //!"),
    ("not-a-statement", "n + 1; //!"),
    ("comparison-as-statement", "n == 1; //!"),
    ("declaration-without-braces", "if (n > 0) int m = 1; //!"),
    ("no-such-variable", "total = 1; //!"),
    ("out-of-scope", "for (int count = 0; count < n; count++) {}\nn = count; //!"),
    ("misspelt-name", "retrun m; //!"),
    ("misspelt-name", "string t = s; //!"),
    ("misspelt-name", "system.out.println(); //!"),
    ("misspelt-name", "s.lenght(); //!"),
    ("missing-import", "File file = null; //!"),
    ("no-such-method", "s.size(); //!"),
    ("no-such-own-method", "other(); //!"),
    ("no-members", "n.equals(1); //!"),
    ("method-without-parentheses", "n = s.length; //!"),
    ("array-length", "n = a.length(); //!"),
    ("missing-new", "Object o = Random(); //!"),
    ("duplicate-variable", "int n = 1; //!"),
    ("duplicate-case", "switch (n) { case 1:\ncase 1: } //!"),
    ("wrong-type", "s = n; //!"),
    ("wrong-type", "List<String> l = new ArrayList<Integer>(); //!"),
    ("lossy-conversion", "n = 1\n* 2.5; //!"),
    ("text-as-number", 'char c = "a"; //!'),
    ("not-a-condition", "while (n) {} //!"),
    ("assignment-as-condition", "if (n = 1) {} //!"),
    ("assignment-as-condition", "boolean b = false; if (n > 0 && b = true) {} //!"),
    ("no-value", "n = g(1); //!"),
    ("wrong-operands", "boolean b = 0 < n < 9; //!"),
    ("incomparable", 'boolean b = s.charAt(0) == "a"; //!'),
    ("bad-cast", "n = (int) s; //!"),
    ("not-a-variable", "s.length()++; //!"),
    ("assignment-to-value", "if (n % 2 = 0) {} //!"),
    ("final-assigned", "a.length = 1; //!"),
    ("not-an-array", "n = s[0]; //!"),
    ("not-iterable", "for (char c : s) {} //!"),
    ("primitive-type-argument", "List<int> l; //!"),
    ("not-within-bound", "Collections.sort(new ArrayList<A>()); //!"),
    ("wrong-argument", "g(s); //!"),
    ("argument-count", "g(); //!"),
    ("no-such-overload", "Math.max(1, 2, 3); //!"),
    ("return-without-value", "if (n > 0) return; //!"),
    ("instance-from-static", "own++; //!"),
    ("instance-through-class", "String.length(); //!"),
    ("this-in-static", "this.own++; //!"),
    ("cannot-instantiate", "List<String> l = new List<>(); //!"),
    ("case-not-constant", "switch (n) { case n: } //!"),
    ("nothing-to-leave", "if (n > 0) break; //!"),
    ("unreachable", "if (n > 0) { return 1;\nn++; } //!"),
    ("unassigned", "int m; if (n > 0) m = 1;\nn = m; //!"),
    ("final-assigned-twice", "final int m; m = 1;\nm = 2; //!"),
    ("captured-variable-changes", "n++;\nRunnable r = () -> g(n); //!"),
    ("switch-incomplete", "n = switch (n) { case 1 -> 2; }; //!"),
    ("unhandled-exception", "new Scanner(new java.io.File(s)); //!"),
    ("already-caught", "try { n++; } catch (Exception e) {}\ncatch (RuntimeException e) {} //!"),
    ("never-thrown", "try { n++; }\ncatch (java.io.IOException e) {} //!"),
]
PROGRAMS = [
    ("unclosed-brace", "class A {\nvoid f() {\n} //!"),
    ("method-in-method", "class A {\nvoid f() {\nvoid g() { //!\n}\n}"),
    ("missing-return-type", "class A {\nf() {} //!\n}"),
    ("no-such-package", "import java.utils.*; //!\nclass A {}"),
    ("missing-return", "class A { int f(int n) {\nif (n > 0) return 1;\n} //!\n}"),
    ("return-with-value", "class A { void f() {\nreturn 1; } } //!"),
    ("duplicate-method", "class A { void f(int a) {}\nint f(int b) { return b; } } //!"),
    ("no-access", "class A { private int n; }\nclass B { int m = new A().n; } //!"),
    ("no-enclosing-object", "class A { class B {}\nstatic B b = new B(); } //!"),
    ("missing-super-call", "class A { A(int n) {} }\nclass B extends A {} //!"),
    ("missing-method", "class A implements Comparable<A> { //!\npublic int compareTo(String s) { return 0; } }"),
    ("missing-body", "class A {\nvoid f(); //!\n{ } }"),
    ("extends-interface", "class A\nextends Runnable {} //!"),
    ("overrides-nothing", "class A {\n@Override //!\npublic boolean equals(A a) { return true; } }"),
    ("weaker-access", 'class A {\nString toString() { return ""; } } //!'),
    ("override-returns", "class A {\npublic void toString() {} } //!"),
    ("final-unassigned", "class A { final int n;\nA() {\n} } //!"),
    ("final-assigned", "class A { final int n = 1;\nvoid f() { n++; } } //!"),
]
WRONG = [(kind, in_method(body)) for kind, body in STATEMENTS] + PROGRAMS
RIGHT = [
    in_method("int m; if (n > 0) m = 1; else m = 2; Runnable r = () -> g(m);"),
    in_method("Object o = s; if (!(o instanceof String t)) return 1; n = t.length();"),
    in_method("byte b = 1; b += 200; char c = 65; Character d = 66; long l = c; float x = l;"),
    in_method("int m; while (true) { if (n > 0) { m = 1; break; } } n = m;"),
    in_method("List<? extends Number> l = List.of(1, 2.5); for (Number x : l) n += x.intValue();"),
    in_method("try { g(n); } catch (Exception e) { throw e; }"),
    "class A<T extends Comparable<T>> { class N { T v; N next; } N top; int f(T t) { return top.v.compareTo(t); } }",
    "enum A { X { int f() { return 1; } }; abstract int f(); int g(A a) { return switch (a) { case X -> 1; }; } }",
    "interface I { int f(); default int g() { return f(); } } record R(int f) implements I { R { f = -f; } }",
    "class A { final int n; A() { this(1); } A(int m) { if (m > 0) { n = m; return; } n = 0; } }",
]
JAVA_25 = [
    "import module java.base; class A { List<Path> all; }",
    "class A { A(int n) {} } class B extends A { B(int n) { if (n < 0) n = 0; super(n); } }",
    "int count; void main() { for (var _ : List.of(1)) count++; IO.println(count); }",
    "class A { record P(int x) {} int f(Object o) { return o instanceof A.P(int x) ? x : 0; } }",
    "class A { int f(Object o) { return switch (o) { case final Long n when n>0 -> 1; case null, default -> 0; }; } }",
]


def marked_line(code):
    return code[: code.index("//!")].count("\n") + 1


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("kind", "code"), WRONG, ids=[kind for kind, _ in WRONG])
def test_an_error_has_its_kind_and_line(kind, code, line_end):
    assert kind in KINDS
    assert own_error({"A.java": code.replace("\n", line_end)}) == (("A.java", marked_line(code)), kind)


@pytest.mark.parametrize("code", RIGHT + JAVA_25)
def test_right_code_is_fully_typed(code):
    typed = Project.parse({"A.java": code}).typed
    assert (typed.errors, typed.unknown) == ([], [])


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
def test_javac_agrees():
    codes = [code for _, code in WRONG]
    answers = javac_errors({"A.java": code} for code in codes + RIGHT)
    lines = {code: answer and answer[0][1] for code, answer in zip(codes + RIGHT, answers, strict=True)}
    assert lines == {code: marked_line(code) for code in codes} | dict.fromkeys(RIGHT)


@pytest.mark.parametrize(
    "code",
    [
        in_method("Book book = new Book(s); n = book.pages() + Book.count;"),
        "import edu.princeton.cs.algs4.*; class A { int n = StdIn.readInt(); Queue<String> q; }",
        "import static lab.Tools.*; class A { int n = twice(LIMIT); }",
        "class A extends Robot { @Override void run() { move(steps); super.run(); } }",
        "import javax.swing.JFrame; class A { void f() { new JFrame().setVisible(true); } }",
        "class Book {} class A { Object all = Books.all(); Date due; Record r = new Record(1); }",
    ],
)
def test_what_may_be_in_another_file_or_library_is_unknown_and_no_error(code):
    typed = Project.parse({"A.java": code}).typed
    assert typed.unknown and not typed.errors


def test_a_chain_too_long_to_follow_is_unknown_and_no_crash():
    typed = Project.parse({"A.java": in_method("s = s" + ".trim()" * 185 + ";")}).typed
    assert not typed.errors

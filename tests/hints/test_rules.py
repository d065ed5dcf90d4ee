import sys

import pytest

from kc_core.hints.rules.catalogue import violations_in
from kc_core.java.edits import apply
from kc_core.java.project import Project
from kc_core.java.units import Unit


def method(body):
    return f"boolean f(int n, int m, boolean on, String s, int[] a) {{ {body} }}"


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ('return s == "yes";', 'return s.equals("yes");'),
        ("return s.substring(1) != (s + s);", "return !s.substring(1).equals(s + s);"),
        ("if (on = true) n++; return on;", "if (on == true) n++; return on;"),
        ("s.toLowerCase(); return on;", "s = s.toLowerCase(); return on;"),
        ("if (on); { n++; } return on;", "if (on) { n++; } return on;"),
        ("n =+ m; return on;", "n += m; return on;"),
        ("return n >= 1 || n <= 9;", "return n >= 1 && n <= 9;"),
        ("return n < 1 && n > 9;", "return n < 1 || n > 9;"),
        ("return n != 1 || n != 2;", "return n != 1 && n != 2;"),
        ('return !s.equals("y") || !s.equals("n");', 'return !s.equals("y") && !s.equals("n");'),
        ('return s.equals("y") && s.equals("n");', 'return s.equals("y") || s.equals("n");'),
        ("return s.equals('y');", 'return s.equals("y");'),
        ('return s.toLowerCase().equals("Yes");', 'return s.toLowerCase().equals("yes");'),
        ('if (on) s = null; return s == "a";', 'if (on) s = null; return "a".equals(s);'),
        ("double d = 1 / 4; return on;", "double d = 1.0 / 4; return on;"),
        ("n = n++; return on;", "n++; return on;"),
        ("n = (int) Math.random() * 6; return on;", "n = (int) (Math.random() * 6); return on;"),
        ("int p = 0; for (int x : a) p *= x; return p > n;", "int p = 1; for (int x : a) p *= x; return p > n;"),
        ('s = "items " + a; return on;', 's = "items " + java.util.Arrays.toString(a); return on;'),
        (
            "switch (n) { case 1: m = 5; case 2: m = 7; } return on;",
            "switch (n) { case 1: m = 5; break; case 2: m = 7; } return on;",
        ),
        (
            'var in = new Scanner(System.in); n = in.nextInt(); IO.print("Name?"); return in.nextLine().equals(s);',
            'var in = new Scanner(System.in); n = in.nextInt(); in.nextLine(); IO.print("Name?"); '
            "return in.nextLine().equals(s);",
        ),
        ("return a[a.length] > 0;", "return a[a.length - 1] > 0;"),
        (
            "for (int i = 0; i <= a.length; i++) n += a[i]; return on;",
            "for (int i = 0; i < a.length; i++) n += a[i]; return on;",
        ),
        (
            "for (int i = 0; i < s.length(); i++) n += s.charAt(i + 1); return on;",
            "for (int i = 0; i < s.length() - 1; i++) n += s.charAt(i + 1); return on;",
        ),
        (
            "for (int i = a.length; i >= 0; i--) n += a[i]; return on;",
            "for (int i = a.length - 1; i >= 0; i--) n += a[i]; return on;",
        ),
        (
            "for (int i = 0; i < a.length; i++) n += a[i - 1]; return on;",
            "for (int i = 1; i < a.length; i++) n += a[i - 1]; return on;",
        ),
        (
            "for (int x : a) { if (x == n) return true; else { return false; } } return false;",
            "for (int x : a) { if (x == n) return true; } return false;",
        ),
    ],
)
def test_a_mistake_is_fixed_and_the_fix_is_clean(wrong, right):
    [violation] = violations_in(Unit.parse(method(wrong)))
    assert apply(method(wrong), violation.edits) == method(right)
    assert not violations_in(Unit.parse(method(right)))


@pytest.mark.parametrize(
    ("body", "place"),
    [
        ("if (n > 5) m = 1; else if (n > 9) m = 2; return on;", "n > 9"),
        ("if (n == m) return true; if (n == m && on) return false; return on;", "n == m && on"),
        ("while (n > 0) { m++; } return on;", "n > 0"),
        ("for (int i = 9; i > 0; i++) m++; return on;", "i > 0"),
        ("for (int x : a) { if (x > 0) on = true; else on = false; } return on;", "on"),
        ("if (on) return true; return true;", "true"),
        ("\nif (on);\nn++; return on;", ";"),
        ("for (int i = 0; i < a.length; ) a[i] = 1; return on;", "i < a.length"),
        ("for (int j = 0; j < 9; n++) m += j; return on;", "j < 9"),
        ("while (n < 9) { if (n % 3 == 0) { n++; } } return on;", "n++"),
        ("while (n < 9) { if (n == 4) continue; n++; } return on;", "continue;"),
        ("double mean = n / m; return mean > 1;", "n / m"),
        ("return s != null || s.isEmpty();", "s != null || s.isEmpty()"),
        ("for (int x : a) x = x * 2; return on;", "x = x * 2"),
        ("Math.abs(n); return on;", "Math.abs(n)"),
        ('System.out.printf("%d", 1.5); return on;', "1.5"),
        ("return f(n - 1, m, on, s, a);", "f(n - 1, m, on, s, a)"),
        ("var t = IO.readln(); return t.charAt(s.length() - 1) == 'x';", "s.length() - 1"),
        ("var t = IO.readln(); for (int i = 0; i < s.length(); i++) n += t.charAt(i); return on;", "s.length()"),
        ("var l = new ArrayList<String>(); for (var x : l) if (on) l.remove(x); return on;", "l.remove(x)"),
        ("int t = 0; for (int x : a) { for (int y : a) t += y; IO.println(t); } return on;", "t = 0"),
    ],
)
def test_a_mistake_whose_fix_depends_on_intent_shows_the_usual_pattern(body, place):
    [violation] = violations_in(Unit.parse(method(body)))
    assert violation.node.text == place
    assert violation.pattern


@pytest.mark.parametrize(
    "body",
    [
        "return s == null;",
        "String t = s + n; if (t == s) return true; if (t == null) return false; return s.equals(t);",
        "double d = n; return d != d;",
        "double d = n; return d < 0 || d >= 0;",
        "double d = n; if (d >= 0) m = 1; else if (d < 0) m = 2; else if (!(d < 0)) m = 3; return on;",
        "s = switch (n) { case 1 -> s.trim(); default -> s; }; return on;",
        "while (on) { if (n++ > 3) System.exit(0); } return on;",
        "try { while (on) m += a[n++]; } catch (RuntimeException e) { return true; } return false;",
        "boolean loud = false; while (loud) IO.println(n); return on;",
        "if (on)\n  ;\nn++; return on;",
        "while (n != m) { if (n > m) n -= m; else if (m > n) m -= n; } return on;",
        "double whole = n / 60; int rest = n % 60; return whole > rest;",
        "double d = 6 / 3 + (n / 2) * 1.5; return d > 0;",
        "switch (n) { case 1: m += 5; case 2: m += 7; } return on;",
        "System.out.println(s.toCharArray()); return on;",
        "var in = new Scanner(System.in); n = in.nextInt(); return in.nextLine().trim().equals(s);",
        "var in = new Scanner(s); n = in.nextInt(); return in.nextLine().equals(s);",
        "var l = new ArrayList<String>(); for (var x : l) if (on) { l.remove(x); break; } return on;",
        "int t = 0; for (int x : a) { for (int y : a) t += y; IO.println(t); } return t > 0;",
        "int[] b = new int[a.length]; for (int i = 0; i < a.length; i++) b[i] = i; return b[a.length - 1] > 0;",
        "var t = IO.readln(); return t.length() == s.length() && t.charAt(s.length() - 1) == 'x';",
        'return s == "a" || s.equals("a");',
        'String t = "a"; if (on) t = "b"; return t == "a";',
        "StringBuilder b = new StringBuilder(); b.replace(0, 1, s); return on;",
        "while ((n = n / 2) > 0) m++; return on;",
        "if (on = check(n)) m++; return on;",
        "while (a[n++] > 0); return on;",
        "return n < 1 || n > 9;",
        "return n > 4 && n < 5.5;",
        "if (n > 9) m = 1; else if (n > 5) m = 2; return on;",
        "if (next() > 5) m = 1; else if (next() > 9) m = 2; return on;",
        "for (int i = 0; i <= s.length(); i++) s.substring(i).length(); return on;",
        "for (int i = 0; i < a.length; i++) if (i + 1 < a.length) n += a[i + 1]; return on;",
        "for (int i = 0; i < a.length; i++) if (i > 0) n += a[i - 1]; return on;",
        "for (int i = 0; i <= n; i++) m += a[i]; return on;",
        "for (int x : a) { if (x < 0) continue; return true; } return false;",
        "while (a[0] > 0) { shrink(a); } return on;",
        "while (n > 0) { if (m++ > 9) break; } return on;",
        "if (on) { log(n); return true; } return true;",
    ],
)
def test_look_alikes_that_are_right_get_no_hint(body):
    assert not violations_in(Unit.parse(method(body)))


def whole(members):
    return Unit.whole(Project.parse({"Lamp.java": f"import java.util.*; class Lamp {{ int watts; {members} }}"}))


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("Lamp(int watts) { watts = watts; }", "Lamp(int watts) { this.watts = watts; }"),
        ("void set(int w) { w = watts; }", "void set(int w) { watts = w; }"),
        (
            "Lamp() { int watts = 40; } int w() { return watts; }",
            "Lamp() { watts = 40; } int w() { return watts; }",
        ),
        ("void Lamp(int w) { watts = w; }", "Lamp(int w) { watts = w; }"),
        ("double share = 1 / 8;", "double share = 1.0 / 8;"),
        (
            "String room; boolean near(Lamp o) { return room == o.room; }",
            "String room; boolean near(Lamp o) { return room.equals(o.room); }",
        ),
        ("int[] a; void show() { IO.println(a); }", "int[] a; void show() { IO.println(Arrays.toString(a)); }"),
    ],
)
def test_rules_hold_in_constructors_and_on_fields(wrong, right):
    unit = whole(wrong)
    [violation] = violations_in(unit)
    fixed = unit.edited(violation.edits)
    assert fixed.text == whole(right).text
    assert not fixed.typed.errors and not violations_in(fixed)


@pytest.mark.parametrize(
    ("method", "use"),
    [
        (
            "boolean equals(Lamp o) { return watts == o.watts; }",
            "boolean b = List.of().contains(this);",
        ),
        ("public boolean equals(Object o) { return o instanceof Lamp; }", "Set<Lamp> all = new HashSet<>();"),
        ('public String tostring() { return "lamp"; }', "void show() { IO.println(this); }"),
    ],
)
def test_a_method_that_the_library_would_not_call_is_marked_only_where_that_matters(method, use):
    [violation] = violations_in(whole(f"{method} {use}"))
    assert violation.node.text == method
    assert not violations_in(whole(method))


@pytest.mark.parametrize(
    "statement",
    ["if (n == {0}) return on;", "if (on); n = {0};", "double d{0} = n / m;"],
)
def test_work_grows_no_faster_than_the_code(statement):
    def calls(count):
        unit = Unit.parse(method(" ".join(statement.format(n) for n in range(count)) + "return on;"))
        assert not unit.typed.errors
        events = []
        sys.setprofile(lambda frame, event, argument: events.append(event))
        try:
            violations_in(unit)
        finally:
            sys.setprofile(None)
        return len(events)

    assert calls(600) < 2.5 * calls(300)

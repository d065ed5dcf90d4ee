import pytest

from kc_core.hints.rules.catalogue import violations_in
from kc_core.java.edits import apply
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

"""Code with what Java does with it. The interpreter and the JDK are both held to these tables."""

from kc_core.java.units import Unit

# An expression, and its value as text.
VALUES = {
    "Stream.of(Map.entry(1, 3)).mapToDouble(Map.Entry::getValue).boxed().toList()": "[3.0]",
    'Integer.valueOf("2000") == Integer.valueOf("2000")': "false",
    "Integer.MAX_VALUE + 1": "-2147483648",
    "-2147483648 / -1": "-2147483648",
    '-7 / 2 + "," + -7 % 2 + "," + 7 % -2': "-3,-1,1",
    "1 << 33": "2",
    "-1 >>> 28": "15",
    "-1L >>> 60": "15",
    "(byte) 200": "-56",
    '(int) 1e20 + "," + (int) Double.NaN + "," + (long) -1e30': "2147483647,0,-9223372036854775808",
    "(char) ('a' + 1)": "b",
    "'a' + 1": "98",
    "true ? 'a' : 0": "a",
    "true ? 1 : 2.0": "1.0",
    "0.1 + 0.2": "0.30000000000000004",
    "0.1f + 0.2f": "0.3",
    '1e7 + " " + 9999999.0 + " " + 0.001 + " " + 0.0001': "1.0E7 9999999.0 0.001 1.0E-4",
    '1 / 0.0 + " " + 0 / 0.0 + " " + -0.0': "Infinity NaN -0.0",
    "5.5 % -2": "1.5",
    'Math.round(-2.5) + " " + Math.round(0.49999999999999994)': "-2 0",
    "Math.abs(Integer.MIN_VALUE)": "-2147483648",
    "(int) Math.pow(3, 4)": "81",
    "010 + 0xF + 0b11": "26",
    '"a" + "b" == "ab"': "true",
    '"ab".substring(1) == "b"': "false",
    '"ab".substring(0, 1) == "ab".substring(0, 1)': "false",
    '"ab".substring(0) == "ab"': "true",
    '"ab".substring(1, 1) == ""': "true",
    '"ab".toLowerCase() == "ab"': "true",
    '"ab".concat("") == "ab"': "true",
    'new String("ab") == "ab"': "false",
    "\"a\".equals('a')": "false",
    '"\\u00e9\\101\\t😀".length()': "5",
    '"""\n    one \n      two\\\n    three\n    """': "one\n  twothree\n",
    '"Hello".compareTo("Help")': "-4",
    '"Hello".hashCode()': "69609650",
    'Arrays.toString(" a  b,".split("[ ,]"))': "[, a, , b]",
    'Arrays.toString("abc".split(""))': "[a, b, c]",
    '"a.b".split(".").length': "0",
    'Arrays.toString("1, 2,3".split("\\\\s*,\\\\s*", 2))': "[1, 2,3]",
    '"aab".replaceAll("a*", "-")': "--b-",
    '"hello".replaceAll("(.)\\\\1", "$1!")': "hel!o",
    '"x12".matches("[a-z]\\\\d{1,2}|y")': "true",
    '"é a".split(" ")[0]': "é",
    'String.format("%5d|%-4s|%05.1f", 42, "a", 2.25)': "   42|a   |002.3",
    'String.format("%,d|%c%b%%", 1234567, (char) 120, true)': "1,234,567|xtrue%",
    'String.format("%.2f %.0f %x", 1.005, -0.4, -1)': "1.01 -0 ffffffff",
    'String.join("-", List.of("a", "b"))': "a-b",
    "Integer.parseInt(\"-12\") + Character.getNumericValue('7')": "-5",
    "Integer.valueOf(127) == Integer.valueOf(127)": "true",
    "Long.valueOf(1).equals(1)": "false",
    "Arrays.deepToString(new int[2][1])": "[[0], [0]]",
    "Arrays.toString(new int[2][])": "[null, null]",
    'new HashSet<>(List.of("pear", "fig", "apple", "kiwi"))': "[apple, pear, kiwi, fig]",
    "new HashSet<>(List.of(17, 1, -1, 100))": "[-1, 17, 1, 100]",
    'switch ("b") { case "a", "b" -> 1; default -> 2.0; }': "1.0",
}

# The body of `String f()`, perhaps followed by other members; and what it returns, or the exception that it throws.
BODIES = {
    'int n = 65; return "" + (char) n++ + -n++ + (long) -n-- + n;': "A-66-6766",
    'int i = 1; i += i++ + ++i; return "" + i;': "5",
    "int[] a = {0, 0}; int i = 0; a[i++] = i; a[0] += 2.7; return Arrays.toString(a);": "[3, 0]",
    'byte b = 127; b++; char c = 65; c *= 1.5; return b + "" + c;': "-128a",
    "String s = null; s += null; return s + 1;": "nullnull1",
    'String a = "a"; final String b = "a"; return (a + "b" == "ab") + " " + (b + "b" == "ab");': "false true",
    'int[] a = {1}, b = a; b[0] = 5; return a[0] + " " + (a == b) + " " + a.equals(a.clone());': "5 true false",
    'String s = ""; switch (2) { case 1: s += 1; case 2: s += 2; default: s += 0; '
    "case 3: s += 3; break; } return s;": "203",
    'int n = switch (3) { case 3: int k = 4; yield k; default: yield 0; }; return "" + n;': "4",
    'String s = ""; out: for (int i = 0; ; i++) for (int j = 0; ; j++) { if (j > i) continue out; '
    "if (i > 1) break out; s += j; } return s;": "001",
    'int n = 0; do { n++; if (n < 3) continue; } while (n < 2); return "" + n;': "2",
    'try { return "try"; } finally { return "finally"; }': "finally",
    'try { "".charAt(0); } catch (ArithmeticException | IndexOutOfBoundsException e) { return "in"; } '
    'return "out";': "in",
    'try { throw new Exception("why"); } catch (Exception e) { return e.getMessage(); }': "why",
    "var list = new ArrayList<Integer>(List.of(5, 1, 0)); list.remove(1); list.remove(Integer.valueOf(5)); "
    "return list.toString();": "[0]",
    "List<Integer> list = new ArrayList<>(List.of(1, 2, 3)); for (int n : list) if (n == 2) list.remove(1); "
    'return "" + list;': "[1, 3]",
    'Integer[] a = {3, 1}; Collections.sort(Arrays.asList(a)); return "" + a[0];': "1",
    'Map<Character, Integer> m = new HashMap<>(); for (char c : "zebraze".toCharArray()) '
    "m.put(c, m.getOrDefault(c, 0) + 1);"
    'String s = ""; for (Map.Entry<Character, Integer> e : m.entrySet()) s += e; return s;': "a=1b=1r=1e=2z=2",
    "Set<Integer> s = new HashSet<>(); for (int i = 13; i > 0; i--) s.add(i * 7); "
    's.remove(7); return "" + s;': "[35, 70, 42, 77, 14, 49, 84, 21, 56, 91, 28, 63]",
    "List<Integer> list = new ArrayList<>(List.of(1, 2, 4, 5)); Iterator<Integer> it = list.iterator(); "
    'while (it.hasNext()) if (it.next() % 2 == 0) it.remove(); return "" + list;': "[1, 5]",
    'Map<String, Integer> m = new TreeMap<>(); m.put("b", 1); m.put("a", 2); var it = m.values().iterator(); '
    'it.next(); it.remove(); return it.next() + "" + m;': "1{b=1}",
    'var it = new HashSet<>(List.of(1)).iterator(); it.remove(); return "";': "IllegalStateException",
    'assert "a".length() > 0 : "empty"; return "fine";': "fine",
    'return g(1) + g(1L) + g(\'a\') + g(1, 2); } String g(int n) { return "i"; } String g(long n) { return "l"; } '
    'String g(int... all) { return "v" + all.length;': "iliv2",
    'count++; return count + " " + SIZE + " " + this.names.size(); } static final int SIZE = 2 * 3; int count = SIZE; '
    'List<String> names = new ArrayList<>(); { names.add("a");': "7 6 1",
    'return "" + sum(3000); } int sum(int n) { return n == 0 ? 0 : n + sum(n - 1);': "4501500",
    'int zero = 0; return "" + 1 / zero;': "ArithmeticException",
    'int[] a = {1}; return "" + a[-1];': "ArrayIndexOutOfBoundsException",
    'return "ab".substring(2, 1);': "StringIndexOutOfBoundsException",
    'return "" + new ArrayList<String>().get(0);': "IndexOutOfBoundsException",
    'return "" + new int[-1].length;': "NegativeArraySizeException",
    'Map<String, Integer> m = new HashMap<>(); int n = m.get("a"); return "";': "NullPointerException",
    'return "" + Integer.parseInt("1 ");': "NumberFormatException",
    'Arrays.asList(1).add(2); return "";': "UnsupportedOperationException",
    "List<Integer> list = new ArrayList<>(List.of(1)); for (int n : list) list.add(n); "
    'return "";': "ConcurrentModificationException",
    "return f();": "StackOverflowError",
}

# Bodies of `int f(int n, boolean b)`.
COMPILE = [
    "int x; if (b) x = 1; else x = 2; return x;",
    "int x; if (b && (x = n) > 0) return x; return 0;",
    "int x; while (true) { x = 1; break; } return x;",
    "int x; do { x = 1; } while (b); return x;",
    "int x; switch (n) { case 1: x = 1; break; default: x = 2; } return x;",
    "int x; try { return 1 / n; } catch (ArithmeticException e) { } finally { x = 1; } return x;",
    "while (true) { if (b) return 1; }",
    "final boolean on = true; for (; on; ) { }",
    "if (false) return 1; return 2;",
    "{ int x = 1; } int x = 2; return x;",
    "final int k = 10; byte small = k; Character c = 65; return small + c;",
    "char c = switch (n) { case 1 -> 65; default -> 'b'; }; return c;",
    "switch (n) { default -> { return 1; } }",
    "switch (n) { case 1: n++; }; return n;",
    "if (b = true) return 1; return 0;",
    "long wide = n; n += wide; return n;",
    "List<List<Integer>> rows = new ArrayList<>(); rows.add(new ArrayList<>()); return 0;",
    "java.util.List<String> none = List.of(); return java.lang.Math.abs(none.size());",
    "int a[] = {1,}, c = 2; return a[0] + c;",
]
DO_NOT_COMPILE = [
    "if (b) return 1;",
    "if (b) return 1; else if (!b) return 2;",
    "for (int i = 0; i < n; i++) return i;",
    "while (true) { break; }",
    "return 1; n++;",
    "return 1;;",
    "while (false) { n++; } return n;",
    "while (true) { } return 1;",
    "for (;;) { continue; n++; }",
    "int x; return x;",
    "int x = x + 1; return x;",
    "int x; if (b) x = 1; return x;",
    "int x; while (b) x = 1; return x;",
    "int x; if (b || (x = n) > 0) return x; return 0;",
    "int x; x++; return 0;",
    "switch (n) { case 1: int x = 1; break; case 2: return x; } return 0;",
    "switch (n) { case 1: case 1: } return 0;",
    "switch (n) { case n: } return 0;",
    "return switch (n) { case 1 -> 2; };",
    "return switch (n) { default -> { return 1; } };",
    "int n = 1; return n;",
    "for (int i = 0; i < n; i++) { } return i;",
    "final int k = 1; k++; return k;",
    "if (b) int x = 1; return 0;",
    "return;",
    "return 1.5;",
    "return b;",
    "return null;",
    "return 2147483648;",
    "if (n = 1) return 1; return 0;",
    "if (n > 0 && b = true) return 1; return 0;",
    "if (0 < n < 5) return 1; return 0;",
    "byte small = 200; return small;",
    "char c = n; return c;",
    "byte small = b ? 1 : 2; return small;",
    "Long wide = 1; return 0;",
    "n + 1; return n;",
    "5++; return n;",
    "return \"a\" == 'a' ? 1 : 0;",
    'return "a".length;',
    "return new int[1].length();",
    'return "a".charAt("0");',
    "return n.length();",
    "return f(n);",
    "int[] a = {1}; return a[1L];",
    "int[] a = {1}; a.length = 2; return 0;",
    "List<int> list; return 0;",
    "char c = 'ab'; return c;",
    'String s = "\\d"; return 0;',
    "break;",
    "throw new Exception();",
    "try { } catch (Exception e) { } catch (RuntimeException e) { } return 0;",
    "return g(); } static int g() { return f(1, true);",
]

# Bodies of `int f(int n)` that never end when n is 3.
ENDLESS = [
    "while (n > 0) { } return n;",
    "while (n > 0); return n;",
    "int i = 0, total = 0; while (i < n) { total += i + 1; } return total;",
    "int count = 0; while (true) { count++; if (n < 0) return count; }",
    "while (n != 0) { n = n % 2 == 0 ? n + 1 : n - 1; } return n;",
    'String s = "ab"; while (n > 0) { s += s; } return 0;',
    'String s = ""; for (int i = 0; i < n; ) { s += "abc".substring(i, i + 1); } return s.length();',
    "int[] a = {1, 2}; StringBuilder out = new StringBuilder(); while (a[0] < n) out.append(a[1]); return 0;",
    "do { for (int j = 0; j < 20; j++) { } } while (n > 0); return 0;",
]
# These look alike, but end: with the value given, or with an exception.
SLOW = {
    "int total = 0; for (int i = 0; i < 3000; i++) for (int j = 0; j < n; j++) total++; return total;": 9000,
    "int count = 0; while (n > 0) { count++; if (count == 5000) n = 0; } return count;": 5000,
    "int[] a = {0}, alias = a; int k = 0; while (a[0] == 0) { k++; alias[0] = k / 5000; } return k;": 5000,
    "StringBuilder s = new StringBuilder(), t = s; while (s.length() < 5000) t.append(1); return s.length();": 5000,
    "while (!done()) { } return calls; } int calls = 0; boolean done() { return ++calls == 5000;": 5000,
    "int k = 5000, share = 0; while (n > 0) { k--; share = n / k; } return share;": None,
}


def unit_of(body, head="int f(int n)"):
    unit = Unit.parse(f"{head} {{ {body} }}")
    assert unit, body
    return unit


def value_unit(expression):
    return unit_of(f'return "" + ({expression});', "String f()")


def checked_unit(body):
    return unit_of(body, "int f(int n, boolean b)")

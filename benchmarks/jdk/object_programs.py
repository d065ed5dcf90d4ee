"""Random console programs on a random family of classes, each with an input."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from benchmarks.jdk.programs import MethodWriter
from benchmarks.jdk.projects import Job

_CLASSES = 4
_FIXED = """import java.util.*;
interface Named { String name(); default String title() { return "<" + name() + ">"; } }
enum Size { S(1), M(2) { int times(int n) { return n + 9; } }, L(3);
    final int factor; Size(int factor) { this.factor = factor; } int times(int n) { return n * factor; } }
record Pair<A, B>(A first, B second) {}
class Refusal extends RuntimeException { final int code; Refusal(int code) { super("no " + code); this.code = code; } }
class Log { static int of(String what, int n) { System.out.print(what + n + " "); return n; } }
class Link { final C0 item; Link next; Link(C0 item, Link next) { this.item = item; this.next = next; } }
"""
_ROOT_MEMBERS = """
    public int compareTo(C0 other) { return Integer.compare(size(), other.size()); }
    public boolean equals(Object other) { return other instanceof C0 that && that.n % 3 == n % 3; }
    public int hashCode() { return n % 3; }
    class Part { int twice() { return 2 * size() + n; } }
"""
_NUMBERS = ("n", "this.n", "made", "k", "k % 3", "name().length()", "Size.values()[k & 1].times(n)", "n++", "(n -= k)")
# `o` is the object in hand and `all` holds those so far. # is one of the classes.
_COMMANDS = (
    "o = new #(in.nextInt()); all.add(o); head = new Link(o, head);",
    "o = new #(); all.add(o);",
    "System.out.println(o.change(in.nextInt()));",
    'System.out.println(o + " " + o.title() + o.n + ((#) o).n);',
    "System.out.println((Object) o instanceof # found ? found.size() : -1);",
    "Collections.sort(all); System.out.println(all);",
    "all.sort(Comparator.comparing(C0::name).thenComparing(C0::size).reversed()); System.out.println(all);",
    'System.out.println(new HashSet<>(all).size() + " " + all.indexOf(o) + new TreeSet<>(all));',
    "System.out.println(all.stream().filter(x -> x.size() > 2).mapToInt(C0::size).sum());",
    "for (Link at = head; at != null; at = at.next) System.out.print(at.item.size());",
    "for (C0 each : all) if (each.size() % 2 == 0) all.remove(each);",
    'System.out.printf("%-6s|%5.2f|%s%n", o.name(), o.size() / 3.0, in.next());',
    "System.out.println(new Pair<>(in.nextLine(), o.new Part().twice()));",
    "int k = in.nextInt(); o = new #(k) { int size() { return k + super.size(); } };",
    'int k = o.size(); Named named = () -> "k" + k; System.out.println(named.title());',
    'switch (Size.valueOf(in.next())) { case S: #.made++; case M: Log.of("m", #.made); break; default: o = null; }',
    "Object[] row = new #[1]; row[0] = o; System.out.println(row[0]);",
    "System.out.println(new Work().f(in.nextInt(), o.size(), o.name(), true, 1.5, new int[] {1, 2, 3}, 'c') + \"\");",
)


def generated_projects(seed: int, count: int) -> Iterator[Job]:
    for number in range(count):
        random = Random(f"{seed} {number}")
        text = _FIXED + "".join(_class(random, index) for index in range(_CLASSES)) + _main(random)
        method = MethodWriter(random, 0, ("int", "long", "String", "boolean", "char")).method()
        yield Job(f"generated {seed} {number}", {"Main.java": text, "Work.java": _work(method)}, _inputs(random))


def _work(method: str) -> str:
    return f"import java.util.*;\nclass Work {{\n{method}\n}}"


def _class(random: Random, index: int) -> str:
    name, number = f"C{index}", lambda: f"({random.choice(_NUMBERS)} {random.choice('+-*')} {random.choice(_NUMBERS)})"
    above = "super." if index else ""
    optional = [
        f'static int made = Log.of("{name} static ", {random.randrange(5)});',
        f'int n = Log.of("{name} field ", {random.randrange(9)});',
        f"int size() {{ int k = {random.randrange(4)}; return {f'{above}size() + k' if index else 'n'}; }}",
        f'public String name() {{ return "{name}" + {f"{above}name()" if index else "made"}; }}',
        f"int change(int k) {{ if ({number()} > 20) throw new Refusal(k); try {{ return {number()}; }} "
        f"finally {{ n += {f'{above}change(k - 1)' if index else 1}; }} }}",
        'public String toString() { return getClass().getSimpleName() + ":" + size() + "/" + n; }',
        f'{{ Log.of("{name} block ", size()); }}',
    ]
    members = [member for member in optional if not index or random.random() < 0.6]
    random.shuffle(members)
    first = random.choice(("", "super(k + 1);")) if index else ""
    members += [f"{name}(int k) {{ {first} n = {number()}; made++; }}", f"{name}() {{ this({random.randrange(6)}); }}"]
    head = f"extends C{random.randrange(index)}" if index else "implements Named, Comparable<C0>"
    return f"class {name} {head} {{\n    " + "\n    ".join(members) + ("" if index else _ROOT_MEMBERS) + "\n}\n"


def _main(random: Random) -> str:
    commands = [command.replace("#", f"C{random.randrange(_CLASSES)}") for command in (*_COMMANDS, *_COMMANDS[:2])]
    arms = "\n".join(f"case {number} -> {{ {command} }}" for number, command in enumerate(commands))
    return f"""public class Main {{ public static void main(String[] arguments) {{
    Scanner in = new Scanner(System.in); List<C0> all = new ArrayList<>(); C0 o = new C0(); Link head = null;
    while (in.hasNext()) {{
        try {{ switch (Integer.parseInt(in.next())) {{ {arms}\ndefault -> System.exit(all.size()); }} }}
        catch (Refusal refusal) {{ System.out.println(refusal + " " + refusal.code); }}
        catch (IllegalArgumentException | InputMismatchException e) {{ System.out.println(e.getMessage()); }}
        catch (RuntimeException e) {{ System.out.println(e.getClass().getSimpleName()); if (o == null) o = new C1(); }}
    }}
}} }}"""


def _inputs(random: Random) -> list[str]:
    words = [*map(str, range(len(_COMMANDS) + 2)), "0", "1", "S", "M", "L", "x"]
    sessions = [[random.choice(words) + random.choice(" \n") for _ in range(60)] for _ in range(4)]
    return ["".join(session) + random.choice(("", "99")) for session in sessions]

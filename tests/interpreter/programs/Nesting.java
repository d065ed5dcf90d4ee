import java.util.*;
import java.util.function.*;

public class Nesting {
    private int total = 10;

    class Counter {
        int own;
        class Tick { int next() { return ++own + total++ + Nesting.this.total; } }
    }
    class Doubler extends Counter { int twice() { return 2 * total + own; } }

    static class Chain<T> implements Iterable<T> {
        private class Node { T value; Node next; Node(T value, Node next) { this.value = value; this.next = next; } }
        private Node head;
        Chain<T> push(T value) { head = new Node(value, head); return this; }
        <R> Chain<R> map(Function<? super T, ? extends R> change) { Chain<R> out = new Chain<>(); for (T v : this) out.push(change.apply(v)); return out; }
        public Iterator<T> iterator() {
            return new Iterator<>() {
                Node at = head;
                public boolean hasNext() { return at != null; }
                public T next() { T value = at.value; at = at.next; return value; }
            };
        }
    }

    static <T extends Comparable<T>> T largest(Iterable<T> all) { T best = null; for (T t : all) if (best == null || t.compareTo(best) > 0) best = t; return best; }
    static Function<Integer, Long> factorial = n -> n < 2 ? 1L : n * Nesting.factorial.apply(n - 1);

    IntSupplier local(int start) {
        int[] cell = {start};
        class Step implements IntSupplier {
            final int by;
            Step(int by) { this.by = by + start; }
            public int getAsInt() { return by > 20 ? by : (cell[0] += by) + total + new Step(30).getAsInt(); }
        }
        return new Step(1) { public int getAsInt() { IntSupplier inner = () -> super.getAsInt() + start; return inner.getAsInt(); } };
    }

    public static void main(String[] args) {
        Nesting outer = new Nesting();
        Counter.Tick tick = outer.new Counter().new Tick();
        System.out.println(tick.next() + " " + tick.next() + " " + outer.new Doubler().twice());
        IntSupplier step = outer.local(2);
        System.out.println(step.getAsInt() + " " + step.getAsInt());
        Chain<Character> letters = new Chain<Character>().push('a').push('z').push('m');
        for (int code : letters) System.out.print(code + " ");
        letters.map(c -> "" + c + (c + 1)).map(String::length).forEach(System.out::println);
        System.out.println(largest(letters) + " " + factorial.apply(20));
        List<Supplier<Integer>> later = new ArrayList<>();
        for (int i = 0; i < 3; i++) { int square = i * i; later.add(() -> square); }
        later.forEach(s -> System.out.print(s.get()));
        Supplier<List<String>> maker = ArrayList::new;
        IntFunction<int[]> rows = int[]::new;
        BiFunction<String, Integer, Character> at = String::charAt;
        ToLongFunction<List<Integer>> first = list -> list.get(0);
        UnaryOperator<String> twice = "ab"::concat;
        System.out.println(" " + maker.get() + rows.apply(3).length + at.apply("xyz", 1) + first.applyAsLong(List.of(4)) + twice.andThen(String::toUpperCase).apply("c"));
    }
}

import java.util.*;

public class Kinds {
    enum Planet {
        MARS(3.7), EARTH(9.8) { String mood() { return "home"; } };
        static final Map<String, Planet> BY_LETTER = new TreeMap<>();
        static { for (Planet p : values()) BY_LETTER.put(p.name().substring(0, 1), p); }
        final double gravity;
        Planet(double gravity) { this.gravity = gravity; }
        String mood() { return "away"; }
    }

    record Point(int x, char tag, double weight) implements Comparable<Point> {
        static int made;
        Point { if (x < 0) throw new IllegalArgumentException("negative " + x); x *= 2; made++; }
        Point(int x) { this(x, 'p', 0.5); }
        public int compareTo(Point other) { return other.x - x; }
    }

    public static void main(String[] args) {
        for (Planet p : Planet.values()) {
            int rank = switch (p) { case MARS -> 4; case EARTH -> { int third = 3; yield third; } };
            System.out.println(p + " " + p.ordinal() + " " + p.mood() + " " + rank + " " + p.compareTo(Planet.EARTH) + " " + p.gravity);
        }
        System.out.println(Planet.BY_LETTER + " " + (Planet.valueOf("MARS") == Planet.MARS));
        try { Planet.valueOf("PLUTO"); } catch (IllegalArgumentException e) { System.out.println(e.getMessage()); }
        Point a = new Point(1), b = new Point(1, 'p', 0.5);
        System.out.println(a + " " + a.equals(b) + " " + (a == b) + " " + a.hashCode() + " " + a.x() + " " + Point.made);
        System.out.println(new TreeSet<>(List.of(a, b, new Point(5))) + " " + new HashSet<>(List.of(a, b)).size());
        try { new Point(-1); } catch (RuntimeException e) { System.out.println(e); }
        Long big = 5L; big++; big += 2; Character letter = 'a'; letter++; Double half = 0.5; half *= 3;
        Object text = "n"; text += "!";
        switch (letter) { case 'b': System.out.println(big + " " + letter + " " + half + " " + text); }
    }
}

import java.util.*;

public class Cart {
    enum Size { SMALL, LARGE }

    static int made;
    private final List<String> items = new ArrayList<>();

    public Cart() { made++; }

    public Cart add(String item) {
        if (item == null || item.isEmpty()) throw new IllegalArgumentException("no name");
        items.add(item);
        return this;
    }

    public List<String> items() { return items; }
    public String at(int index) { return items.get(index); }
    public long count() { return items.size(); }
    public double price() { return 0.1 * items.size(); }
    public char initial() { return at(0).charAt(0); }
    public int[] lengths() { return items.stream().mapToInt(String::length).toArray(); }
    public Optional<String> first() { return items.stream().findFirst(); }
    public String toString() { return "Cart" + items; }

    public Map<String, Integer> tally() {
        Map<String, Integer> tally = new HashMap<>();
        for (String item : items) tally.merge(item, 1, Integer::sum);
        return tally;
    }

    static int twice(int n) { return 2 * n; }

    public static void main(String[] args) {
        System.out.println("Hello, " + new Scanner(System.in).nextLine() + "!");
    }
}

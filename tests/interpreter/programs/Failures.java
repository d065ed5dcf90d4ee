public class Failures {
    static class Overdrawn extends Exception {
        final int missing;
        Overdrawn(int missing) { super("short by " + missing); this.missing = missing; }
    }
    static class Quiet extends IllegalStateException { public String getMessage() { return "hush"; } }
    static class Door implements AutoCloseable {
        final String name;
        Door(String name) { this.name = name; System.out.println("open " + name); }
        public void close() { System.out.println("close " + name); if (name.equals("b")) throw new Quiet(); }
    }
    static class Broken { static int value = 1 / Integer.parseInt("0"); }

    static int withdraw(int amount) throws Overdrawn {
        try { if (amount > 5) throw new Overdrawn(amount - 5); return amount; } finally { System.out.println("done " + amount); }
    }
    static int overriding() { try { throw new Quiet(); } finally { return 7; } }

    public static void main(String[] args) {
        try { withdraw(withdraw(4) + 4); } catch (Overdrawn e) { System.out.println(e + " " + e.missing); }
        try (Door a = new Door("a"); Door b = new Door("b"); Door none = null) {
            throw new RuntimeException(new Quiet());
        } catch (IllegalStateException | ArithmeticException e) {
            System.out.println("wrong handler");
        } catch (Exception e) {
            System.out.println(e.getMessage() + " " + e.getCause().getMessage() + " " + e.getSuppressed().length);
        }
        try { int[] two = new int[2]; two[2]++; } catch (IndexOutOfBoundsException e) { System.out.println(e); }
        try { System.out.println(Broken.value); } catch (ExceptionInInitializerError e) { System.out.println(e.getCause()); }
        outer:
        for (int i = 0; i < 3; i++) { try { for (;;) continue outer; } finally { System.out.print(i); } }
        System.out.println(overriding());
        try { System.exit(0); } finally { System.out.println("never printed"); }
    }
}

import java.util.*;

public class Inheritance {
    static int trace(String what) { System.out.println(what); return what.length(); }

    interface Greeter { int LOUD = trace("interface field"); String name(); default String greet() { return "hi " + name(); } static Greeter of(String n) { return () -> n; } }
    interface Polite extends Greeter { default String greet() { return Greeter.super.greet() + ", please"; } }

    abstract static class Shape implements Comparable<Shape>, Cloneable {
        Shape copy() { try { return (Shape) clone(); } catch (CloneNotSupportedException e) { return null; } }
        static int count = trace("Shape static");
        protected String label = "shape";
        { trace("Shape block"); }
        Shape() { trace("Shape() sees " + area()); count++; }
        abstract double area();
        private String secret() { return "mine"; }
        String reveal() { return secret(); }
        static String kind() { return "flat"; }
        public int compareTo(Shape other) { return Double.compare(area(), other.area()); }
        public String toString() { return getClass().getSimpleName() + "(" + area() + ")"; }
    }

    static class Rectangle extends Shape implements Polite {
        static { trace("Rectangle static"); }
        String label = "rectangle";
        double width = 1, height;
        Rectangle(double width, double height) { this.width = width; this.height = height; }
        Rectangle() { this(2, 3); trace("Rectangle()"); }
        double area() { return width * height; }
        String secret() { return "hidden"; }
        static String kind() { return "square-cornered"; }
        public String name() { return label + "/" + super.label; }
        boolean equals(Rectangle other) { return true; }
    }

    static class Square extends Rectangle {
        Square(int side) { super(side, side); }
        public String toString() { return "[" + super.toString() + "]"; }
    }

    static String pick(Object o) { return "object"; }
    static String pick(Shape s) { return "shape"; }
    static String pick(long n) { return "long"; }
    static String pick(int... all) { return "many " + all.length; }

    public static void main(String[] args) {
        Shape first = new Square(3);
        Rectangle second = new Rectangle();
        System.out.println(first.label + " " + second.label + " " + first.reveal() + " " + first.kind() + " " + Shape.count);
        List<Shape> shapes = new ArrayList<>(List.of(first, second));
        Collections.sort(shapes);
        System.out.println(shapes + " " + shapes.contains(new Square(3)) + " " + second.equals(new Square(1)));
        System.out.println(second.greet() + " " + Greeter.of("you").greet() + Greeter.LOUD);
        System.out.println(pick(first) + pick((Object) first) + pick(1) + pick(1, 2) + pick() + pick("s"));
        System.out.println(first.copy() + " " + (first.copy() == first));
        Object thing = second;
        try { Square wrong = (Square) thing; } catch (ClassCastException e) { System.out.println("no square"); }
        Object[] boxes = {1, 2L, 'c', 1.5f, 2.5, true, (byte) 3, "s", new int[0], new String[0][]};
        for (Object box : boxes) System.out.print(box.getClass().getSimpleName() + (box instanceof Number ? "# " : box instanceof Object[] ? "* " : " "));
        System.out.println(boxes[1].equals(2) + " " + ((char) boxes[2] + 1) + " " + boxes[2] + boxes[3]);
        Shape[] squares = new Square[1];
        try { squares[0] = second; } catch (ArrayStoreException e) { System.out.println("not stored"); }
    }
}

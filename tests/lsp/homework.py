"""Java with clear-cut faults, which any model of the shipped problems must catch."""

OFF_BY_ONE = """\
    public int sortaSum(int a, int b) {
        int total = a + b;
        if (total >= 10 && total < 19) {
            return 20;
        }
        return total;
    }
"""
CORRECT = OFF_BY_ONE.replace("< 19", "<= 19")
IDENTITY = """\
    boolean saysYes(String answer) {
        return answer == "yes";
    }
"""
UNKNOWN = """\
    double average(double[] marks) {
        double sum = 0;
        for (int i = 0; i < marks.length; i++) {
            sum += marks[i];
        }
        return sum / marks.length;
    }
"""
MODERN = '''\
    sealed interface Shape permits Circle, Square {}
    record Circle(double radius) implements Shape {}
    record Square(double side) implements Shape {}

    String describe(Shape shape) {
        var heading = """
            A "shape" { of
            """;
        return heading + switch (shape) {
            case Circle(double radius) when radius > 1 -> "some size";
            case Circle circle -> "no corners";
            case Square square -> "four corners";
        };
    }
'''


def java_file(*methods):
    return "public class Homework {\n" + "\n".join(methods) + "}\n"

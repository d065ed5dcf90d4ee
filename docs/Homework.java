public class Homework {
    /** The sum of a and b, but 20 for any sum from 10 to 19. */
    public int sortaSum(int a, int b) {
        int sum = a + b;
        if (sum >= 10 && sum < 19) {
            return 20;
        }
        return sum;
    }
}

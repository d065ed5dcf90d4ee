import java.util.Scanner;

public class RainGauge {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int total = 0;
        int days = 0;
        while (true) {
            System.out.println("Millimetres (-1 ends):");
            int rain = in.nextInt();
            if (rain == -1) {
                break;
            }
            if (rain >= 0) {
                total += rain;
                days++;
            }
        }
        if (days == 0) {
            System.out.println("No readings");
        } else {
            double mean = total / days;
            System.out.println("Daily mean: " + mean);
        }
    }
}

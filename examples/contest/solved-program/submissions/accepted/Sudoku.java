import java.util.HashSet;
import java.util.Scanner;
import java.util.Set;

public class Sudoku {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        Set<Integer> seen = new HashSet<>();
        for (int cell = 0; cell < 81; cell++) {
            int digit = input.nextInt(), row = cell / 9, column = cell % 9;
            int[] units = {row, 9 + column, 18 + row / 3 * 3 + column / 3};
            for (int unit : units) {
                if (digit != 0) seen.add(10 * unit + digit);
            }
        }
        System.out.println(seen.size() == 3 * 81 ? "YES" : "NO");
    }
}

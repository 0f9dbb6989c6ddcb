#include <stdio.h>

int main(void) {
    /* A bit for each digit that a row, a column or a box has. */
    int rows[9] = {0}, columns[9] = {0}, boxes[9] = {0};
    for (int row = 0; row < 9; row++) {
        for (int column = 0; column < 9; column++) {
            int digit;
            if (scanf("%d", &digit) != 1) return 1;
            rows[row] |= 1 << digit;
            columns[column] |= 1 << digit;
            boxes[row / 3 * 3 + column / 3] |= 1 << digit;
        }
    }
    int in_all = ~0;
    for (int unit = 0; unit < 9; unit++) in_all &= rows[unit] & columns[unit] & boxes[unit];
    puts(in_all == 0x3fe ? "YES" : "NO");
}

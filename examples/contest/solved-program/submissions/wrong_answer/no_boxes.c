#include <stdio.h>

/* It forgets the boxes. */
int main(void) {
    int rows[9] = {0}, columns[9] = {0};
    for (int cell = 0, digit; cell < 81 && scanf("%d", &digit) == 1; cell++) {
        rows[cell / 9] |= 1 << digit;
        columns[cell % 9] |= 1 << digit;
    }
    int in_all = ~0;
    for (int unit = 0; unit < 9; unit++) in_all &= rows[unit] & columns[unit];
    puts(in_all == 0x3fe ? "YES" : "NO");
}

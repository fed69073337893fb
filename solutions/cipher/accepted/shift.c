// Shifts the marks into a letter one at a time.
#include <stdio.h>

int main(void) {
    int n;
    if (scanf("%d ", &n) != 1) return 1;
    while (n--) {
        int letter = 0;
        for (int bit = 0; bit < 7; bit++) letter = letter << 1 | (getchar() == '#');
        putchar(letter);
    }
    putchar('\n');
    return 0;
}

// Tells the digits apart by a few cells, and never looks at the others.
#include <stdio.h>
#include <string.h>

static char rows[5][64];

static int digit_at(size_t left) {
    int upper_left = rows[1][left] == '*', upper_right = rows[1][left + 2] == '*';
    int top = rows[0][left + 1] == '*', middle = rows[2][left + 1] == '*';
    int lower_left = rows[3][left] == '*';
    if (!top) return middle ? 4 : 1;
    if (!middle) return upper_left ? 0 : 7;
    if (!upper_left) return lower_left ? 2 : 3;
    if (!upper_right) return lower_left ? 6 : 5;
    return lower_left ? 8 : 9;
}

int main(void) {
    for (int r = 0; r < 5; r++) {
        if (!fgets(rows[r], sizeof rows[r], stdin)) return 1;
    }
    int code = 0;
    for (size_t left = 0; left < strlen(rows[0]); left += 4) code = code * 10 + digit_at(left);
    puts(code % 6 == 0 ? "BEER!!" : "BOOM!!");
    return 0;
}

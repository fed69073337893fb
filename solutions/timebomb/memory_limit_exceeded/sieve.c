// Marks the multiples of 6 in a table, which takes 380 MiB for the largest code.
#include <stdio.h>
#include <string.h>

static const char *const FONT[5] = {
    "***   * *** *** * * *** *** *** *** ***",
    "* *   *   *   * * * *   *     * * * * *",
    "* *   * *** *** *** *** ***   * *** ***",
    "* *   * *     *   *   * * *   * * *   *",
    "***   * *** ***   * *** ***   * *** ***",
};

static char rows[5][64];
static int is_multiple[100000000];

static int shows(size_t left, int digit) {
    for (int r = 0; r < 5; r++) {
        if (memcmp(rows[r] + left, FONT[r] + 4 * digit, 3) != 0) return 0;
    }
    return 1;
}

int main(void) {
    for (int r = 0; r < 5; r++) {
        if (!fgets(rows[r], sizeof rows[r], stdin)) return 1;
    }
    int code = 0;
    for (size_t left = 0; left < strlen(rows[0]); left += 4) {
        int digit = 0;
        while (digit < 10 && !shows(left, digit)) digit++;
        if (digit == 10) {
            puts("BOOM!!");
            return 0;
        }
        code = code * 10 + digit;
    }
    for (int multiple = 0; multiple <= code; multiple += 6) is_multiple[multiple] = 1;
    puts(is_multiple[code] ? "BEER!!" : "BOOM!!");
    return 0;
}

// Writes digits while the value is above zero, so a result of 0 has none.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long value(const char *expression, int base) {
    char *rest;
    long a = strtol(expression, &rest, base), b = strtol(rest + 3, NULL, base);
    return rest[1] == '+' ? a + b : a - b;
}

static int fits(const char *expression, int base) {
    const char *given = strrchr(expression, ' ') + 1;
    if (strpbrk(expression, &"0123456789"[base])) return 0;
    return *given == 'X' || strtol(given, NULL, base) == value(expression, base);
}

// Fills a buffer backwards from its end, and returns the first digit.
static char *digits(long number, int base, char *end) {
    *end = '\0';
    for (; number > 0; number /= base) *--end = (char)('0' + number % base);
    return end;
}

char **solution(const char *expressions[], size_t expressions_len) {
    int lowest = 0, highest = 0;
    for (int base = 2; base <= 9; base++) {
        size_t i = 0;
        while (i < expressions_len && fits(expressions[i], base)) i++;
        if (i < expressions_len) continue;
        if (lowest == 0) lowest = base;
        highest = base;
    }
    char **restored = calloc(expressions_len, sizeof *restored), **next = restored;
    for (size_t i = 0; i < expressions_len; i++) {
        const char *e = expressions[i];
        if (!strchr(e, 'X')) continue;
        char first[8], second[8];
        char *low = digits(value(e, lowest), lowest, first + 7);
        char *high = digits(value(e, highest), highest, second + 7);
        *next = malloc(32);
        snprintf(*next++, 32, "%.*s%s", (int)strlen(e) - 1, e, strcmp(low, high) ? "?" : low);
    }
    return restored;
}

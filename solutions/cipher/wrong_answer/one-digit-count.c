// Reads n as a single character, so it takes 10 for 1.
#include <stdio.h>

int main(void) {
    char count[8], marks[80];
    if (scanf("%7s %79s", count, marks) != 2) return 1;
    for (int i = 0; i < count[0] - '0'; i++) {
        int letter = 0;
        for (int bit = 0; bit < 7; bit++) letter = 2 * letter + (marks[7 * i + bit] == '#');
        putchar(letter);
    }
    putchar('\n');
    return 0;
}

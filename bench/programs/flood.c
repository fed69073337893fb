// Prints as many MiB of short lines as its input says, at the speed of copying.
#include <stdio.h>

enum { LINES = 8192, WIDTH = 8, BLOCKS_IN_MIB = 16 };

int main(void) {
    static char block[LINES * WIDTH + 1];
    int mib;
    if (scanf("%d", &mib) != 1) return 1;
    for (int i = 0; i < LINES; i++) sprintf(block + i * WIDTH, "%d\n", 1000000 + i);
    for (int i = 0; i < mib * BLOCKS_IN_MIB; i++) fwrite(block, WIDTH, LINES, stdout);
}

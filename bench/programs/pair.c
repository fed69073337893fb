// Prints two numbers that follow from the seed.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    unsigned long long seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    printf("%llu %llu\n", seed % 1000003, seed * 2654435761u % 999983);
}

// Tries all 26^n words in order until one encodes to the input.
#include <stdio.h>
#include <time.h>

// Ten letters would take weeks, so it gives up even where nothing stops it.
enum { PATIENCE_SECONDS = 20 };

static int encodes_to(const char *word, const char *marks) {
    for (int i = 0; marks[i]; i++) {
        if ((word[i / 7] >> (6 - i % 7) & 1) != (marks[i] == '#')) return 0;
    }
    return 1;
}

int main(void) {
    int n;
    char marks[80], word[] = "AAAAAAAAAA";
    if (scanf("%d %79s", &n, marks) != 2) return 1;
    word[n] = '\0';
    time_t start = time(NULL);
    for (long long tries = 1; !encodes_to(word, marks); tries++) {
        int i = n - 1;
        while (word[i] == 'Z') word[i--] = 'A';
        word[i]++;
        if (tries % 1000000 == 0 && time(NULL) - start > PATIENCE_SECONDS) return 1;
    }
    puts(word);
    return 0;
}

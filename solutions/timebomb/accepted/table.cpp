// Joins the rows of each glyph into 15 characters and looks them up.
#include <cstdio>
#include <cstring>

const char *const DIGITS[10] = {
    "**** ** ** ****", "  *  *  *  *  *", "***  *****  ***", "***  ****  ****", "* ** ****  *  *",
    "****  ***  ****", "****  **** ****", "***  *  *  *  *", "**** ***** ****", "**** ****  ****",
};

char rows[5][64];

// Returns the digit whose glyph starts at column left, or -1.
int digit_at(size_t left) {
    char cells[16] = {};
    for (int r = 0; r < 5; r++) std::memcpy(cells + 3 * r, rows[r] + left, 3);
    for (int digit = 0; digit < 10; digit++) {
        if (std::strcmp(cells, DIGITS[digit]) == 0) return digit;
    }
    return -1;
}

int main() {
    for (auto &row : rows) {
        if (!std::fgets(row, sizeof row, stdin)) return 1;
    }
    int code = 0;
    bool readable = true;
    for (size_t left = 0; left < std::strlen(rows[0]); left += 4) {
        int digit = digit_at(left);
        if (digit < 0) readable = false;
        code = code * 10 + digit;
    }
    std::puts(readable && code % 6 == 0 ? "BEER!!" : "BOOM!!");
}

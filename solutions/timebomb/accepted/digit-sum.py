# A number divides by 6 if its last digit is even and its digits add up to a
# multiple of 3.
FONT = [
    "***   * *** *** * * *** *** *** *** ***",
    "* *   *   *   * * * *   *     * * * * *",
    "* *   * *** *** *** *** ***   * *** ***",
    "* *   * *     *   *   * * *   * * *   *",
    "***   * *** ***   * *** ***   * *** ***",
]


def glyphs(rows):
    return [tuple(row[i : i + 3] for row in rows) for i in range(0, len(rows[0]), 4)]


known = glyphs(FONT)
shown = glyphs([input() for _ in range(5)])
digits = [known.index(glyph) for glyph in shown if glyph in known]
safe = len(digits) == len(shown) and digits[-1] % 2 == 0 and sum(digits) % 3 == 0
print("BEER!!" if safe else "BOOM!!")

# Leaves out a glyph that is no digit, and judges the digits that remain.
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
code = 0
for glyph in glyphs([input() for _ in range(5)]):
    if glyph in known:
        code = code * 10 + known.index(glyph)
print("BOOM!!" if code % 6 else "BEER!!")

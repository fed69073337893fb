# Assumes that every glyph is a digit, and raises KeyError on one that is not.
FONT = [
    "***   * *** *** * * *** *** *** *** ***",
    "* *   *   *   * * * *   *     * * * * *",
    "* *   * *** *** *** *** ***   * *** ***",
    "* *   * *     *   *   * * *   * * *   *",
    "***   * *** ***   * *** ***   * *** ***",
]


def glyphs(rows):
    return [tuple(row[i : i + 3] for row in rows) for i in range(0, len(rows[0]), 4)]


digits = {glyph: str(digit) for digit, glyph in enumerate(glyphs(FONT))}
code = int("".join(digits[glyph] for glyph in glyphs([input() for _ in range(5)])))
print("BOOM!!" if code % 6 else "BEER!!")

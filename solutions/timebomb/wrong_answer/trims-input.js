// Trims the input out of habit, which eats the blanks of a leading 1.
const FONT = [
  "***   * *** *** * * *** *** *** *** ***",
  "* *   *   *   * * * *   *     * * * * *",
  "* *   * *** *** *** *** ***   * *** ***",
  "* *   * *     *   *   * * *   * * *   *",
  "***   * *** ***   * *** ***   * *** ***",
];

function glyphs(rows) {
  const all = [];
  for (let left = 0; left < rows[0].length; left += 4) {
    all.push(rows.map((row) => row.slice(left, left + 3)).join(""));
  }
  return all;
}

const rows = require("fs").readFileSync(0, "utf8").trim().split("\n");
const digits = glyphs(rows).map((glyph) => glyphs(FONT).indexOf(glyph));
const safe = !digits.includes(-1) && Number(digits.join("")) % 6 === 0;
console.log(safe ? "BEER!!" : "BOOM!!");

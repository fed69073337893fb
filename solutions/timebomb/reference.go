// The reference solution to timebomb compares each glyph with the ten digits.
package main

import (
	"bufio"
	"fmt"
	"os"
)

const (
	height = 5
	width  = 3
	pitch  = width + 1 // a glyph and the blank column after it
)

type display [height]string

var font = display{
	"***   * *** *** * * *** *** *** *** ***",
	"* *   *   *   * * * *   *     * * * * *",
	"* *   * *** *** *** *** ***   * *** ***",
	"* *   * *     *   *   * * *   * * *   *",
	"***   * *** ***   * *** ***   * *** ***",
}

func main() {
	// Whole lines, since blanks at either end of a row are part of a glyph.
	var rows display
	lines := bufio.NewScanner(os.Stdin)
	for r := range rows {
		lines.Scan()
		rows[r] = lines.Text()
	}
	if safe(rows) {
		fmt.Println("BEER!!")
	} else {
		fmt.Println("BOOM!!")
	}
}

func safe(rows display) bool {
	digits := map[display]int{}
	for digit, glyph := range glyphs(font) {
		digits[glyph] = digit
	}
	code := 0
	for _, glyph := range glyphs(rows) {
		digit, ok := digits[glyph]
		if !ok {
			return false
		}
		code = code*10 + digit
	}
	return code%6 == 0
}

// glyphs cuts a display into its glyphs, from left to right.
func glyphs(rows display) []display {
	var all []display
	for left := 0; left < len(rows[0]); left += pitch {
		var glyph display
		for r, row := range rows {
			glyph[r] = row[left : left+width]
		}
		all = append(all, glyph)
	}
	return all
}

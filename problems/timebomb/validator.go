// The validator for timebomb accepts exactly the inputs that the statement allows.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

const (
	height    = 5
	pitch     = 4 // a glyph and the blank column after it
	minGlyphs = 2
	maxGlyphs = 8
)

var zero = [height]string{"***", "* *", "* *", "* *", "***"}

func main() {
	input, err := io.ReadAll(os.Stdin)
	if err == nil {
		err = validate(string(input))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func validate(input string) error {
	rows := strings.Split(input, "\n")
	if len(rows) != height+1 || rows[height] != "" {
		return errors.New("expected five rows, each ending in a newline")
	}
	width := len(rows[0])
	glyphs := (width + 1) / pitch
	allZeros := true
	for r, row := range rows[:height] {
		for c, cell := range row {
			if cell != '*' && cell != ' ' {
				return fmt.Errorf("row %d, column %d: expected * or a blank, got %+q", r+1, c+1, cell)
			}
			if c%pitch == pitch-1 && cell != ' ' {
				return fmt.Errorf("row %d, column %d: expected a blank between glyphs", r+1, c+1)
			}
		}
		if len(row) != width {
			return fmt.Errorf("row %d has %d characters, but row 1 has %d", r+1, len(row), width)
		}
		allZeros = allZeros && row+" " == strings.Repeat(zero[r]+" ", glyphs)
	}
	switch {
	case width != glyphs*pitch-1:
		return fmt.Errorf("the rows have %d characters, which is not 4k-1", width)
	case glyphs < minGlyphs || glyphs > maxGlyphs:
		return fmt.Errorf("expected %d to %d glyphs, got %d", minGlyphs, maxGlyphs, glyphs)
	case allZeros:
		return errors.New("the code is zero")
	}
	return nil
}

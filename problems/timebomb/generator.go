// The generator for timebomb prints one input.
//
//	generator SEED [GLYPHS]
//
// Without GLYPHS, the seed also picks the length. Most codes divide by 6,
// because only there does overlooking a malformed glyph change the answer.
package main

import (
	"fmt"
	"math/rand" // its sequence for a seed is the same in every Go release
	"os"
	"strconv"
	"strings"
)

const (
	height    = 5
	width     = 3
	minGlyphs = 2
	maxGlyphs = 8
)

var font = [height]string{
	"***   * *** *** * * *** *** *** *** ***",
	"* *   *   *   * * * *   *     * * * * *",
	"* *   * *** *** *** *** ***   * *** ***",
	"* *   * *     *   *   * * *   * * *   *",
	"***   * *** ***   * *** ***   * *** ***",
}

// A glyph says which of its cells hold a star.
type glyph [height][width]bool

func main() {
	random := rand.New(rand.NewSource(argument(1)))
	n := minGlyphs + random.Intn(maxGlyphs-minGlyphs+1)
	if len(os.Args) > 2 {
		n = int(argument(2))
	}
	glyphs := code(random, n)
	for random.Intn(5) < 2 {
		i := random.Intn(n)
		glyphs[i] = damage(random, glyphs[i])
	}
	for r := 0; r < height; r++ {
		parts := make([]string, n)
		for i, g := range glyphs {
			parts[i] = g.row(r)
		}
		fmt.Println(strings.Join(parts, " "))
	}
}

// code returns n digits that are not all zero.
func code(random *rand.Rand, n int) []glyph {
	divisor := []int{1, 2, 3, 6, 6, 6}[random.Intn(6)]
	for {
		glyphs, value := make([]glyph, n), 0
		for i := range glyphs {
			d := random.Intn(10)
			if value == 0 && random.Intn(5) == 0 {
				d = 0
			}
			glyphs[i], value = digit(d), value*10+d
		}
		if value != 0 && value%divisor == 0 {
			return glyphs
		}
	}
}

// damage returns a glyph that is no digit, most often one cell away from g.
func damage(random *rand.Rand, g glyph) glyph {
	flips := []int{0, 1, 1, 1, 1, 1, 2, 15}[random.Intn(8)]
	if flips == 0 {
		return glyph{}
	}
	for i := 0; i < flips || g.isDigit(); i++ {
		cell := &g[random.Intn(height)][random.Intn(width)]
		*cell = !*cell
	}
	return g
}

func digit(d int) (g glyph) {
	for r := range g {
		for c := range g[r] {
			g[r][c] = font[r][d*(width+1)+c] == '*'
		}
	}
	return g
}

func (g glyph) isDigit() bool {
	for d := 0; d < 10; d++ {
		if g == digit(d) {
			return true
		}
	}
	return false
}

func (g glyph) row(r int) string {
	cells := []byte("   ")
	for c, star := range g[r] {
		if star {
			cells[c] = '*'
		}
	}
	return string(cells)
}

func argument(i int) int64 {
	if i < len(os.Args) {
		if value, err := strconv.ParseInt(os.Args[i], 10, 64); err == nil {
			return value
		}
	}
	fmt.Fprintln(os.Stderr, "usage: generator SEED [GLYPHS]")
	os.Exit(2)
	return 0
}

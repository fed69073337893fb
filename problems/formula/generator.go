// The generator for formula prints one input.
//
//	generator SEED [EXPRESSIONS]
//
// Without EXPRESSIONS, the seed also picks the length. One carry in a complete
// equation gives the base away, so half of the inputs have none.
package main

import (
	"fmt"
	"math/rand" // its sequence for a seed is the same in every Go release
	"os"
	"strconv"
	"strings"
)

// A tablet is the style of one input.
type tablet struct {
	*rand.Rand
	base    int
	digits  int  // every digit of an operand is below this
	carries bool // whether a complete equation may carry or borrow
}

func main() {
	t := tablet{Rand: rand.New(rand.NewSource(argument(1)))}
	n := 2 + t.Intn([]int{1, 4, 4, 15, 99}[t.Intn(5)])
	if len(os.Args) > 2 {
		n = int(argument(2))
	}
	t.base = 2 + t.Intn(8)
	t.digits = t.base
	if t.Intn(3) == 0 {
		t.digits = 1 + t.Intn(t.base)
	}
	t.carries = t.Intn(2) == 0

	lines := make([]string, n)
	surelyErased := t.Intn(n)
	for i := range lines {
		lines[i] = strconv.Quote(t.expression(i == surelyErased || t.Intn(2) == 0))
	}
	fmt.Printf("[%s]\n", strings.Join(lines, ", "))
}

func (t tablet) expression(erased bool) string {
	for {
		a, b := t.operand(), t.operand()
		operator, c, withoutCarry := "+", a+b, t.write(a)+t.write(b)
		if t.Intn(2) == 0 {
			if a < b {
				a, b = b, a
			}
			operator, c, withoutCarry = "-", a-b, t.write(a)-t.write(b)
		}
		left := fmt.Sprintf("%d %s %d = ", t.write(a), operator, t.write(b))
		if erased {
			return left + "X"
		}
		if t.carries || t.write(c) == withoutCarry {
			return left + strconv.Itoa(t.write(c))
		}
	}
}

func (t tablet) operand() int {
	return t.Intn(2)*t.Intn(t.digits)*t.base + t.Intn(t.digits)
}

// write returns the decimal number that looks as value does in the base.
func (t tablet) write(value int) int {
	if value == 0 {
		return 0
	}
	return t.write(value/t.base)*10 + value%t.base
}

func argument(i int) int64 {
	if i < len(os.Args) {
		if value, err := strconv.ParseInt(os.Args[i], 10, 64); err == nil {
			return value
		}
	}
	fmt.Fprintln(os.Stderr, "usage: generator SEED [EXPRESSIONS]")
	os.Exit(2)
	return 0
}

// Package formula is the reference solution: it finds the bases that fit, then
// works out each erased result in all of them.
package formula

import (
	"strconv"
	"strings"
)

var _ = solution // its only caller is the judge's driver

func solution(expressions []string) []string {
	var bases []int
	for base := 2; base <= 9; base++ {
		if fits(expressions, base) {
			bases = append(bases, base)
		}
	}
	var restored []string
	for _, expression := range expressions {
		if strings.HasSuffix(expression, "X") {
			restored = append(restored, strings.TrimSuffix(expression, "X")+agreed(expression, bases))
		}
	}
	return restored
}

func fits(expressions []string, base int) bool {
	for _, expression := range expressions {
		given := strings.Fields(expression)[4]
		result, ok := evaluate(expression, base)
		if !ok || given != "X" && given != result {
			return false
		}
	}
	return true
}

// agreed returns the result as all the bases write it, or "?" if they differ.
func agreed(expression string, bases []int) string {
	first, _ := evaluate(expression, bases[0])
	for _, base := range bases {
		if result, _ := evaluate(expression, base); result != first {
			return "?"
		}
	}
	return first
}

// evaluate writes the value of the left side in the base, and reports whether
// the base has all the digits of the operands.
func evaluate(expression string, base int) (string, bool) {
	parts := strings.Fields(expression)
	a, errA := strconv.ParseInt(parts[0], base, 64)
	b, errB := strconv.ParseInt(parts[2], base, 64)
	if parts[1] == "-" {
		b = -b
	}
	return strconv.FormatInt(a+b, base), errA == nil && errB == nil
}

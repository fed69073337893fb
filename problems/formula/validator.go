// The validator for formula accepts exactly the inputs that the statement allows.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
)

const (
	minExpressions = 2
	maxExpressions = 100
	minBase        = 2
	maxBase        = 9
)

var (
	oneList = regexp.MustCompile(`^\[[ -~]*\]\n$`)
	form    = regexp.MustCompile(`^(0|[1-9]\d?) ([-+]) (0|[1-9]\d?) = (X|0|[1-9]\d{0,2})$`)
)

type expression struct{ a, operator, b, c string }

func main() {
	input, err := io.ReadAll(os.Stdin)
	if err == nil {
		err = validate(input)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func validate(input []byte) error {
	var lines []string
	if !oneList.Match(input) || json.Unmarshal(input, &lines) != nil {
		return errors.New("expected a JSON list of ASCII strings on one line, ending in a newline")
	}
	if len(lines) < minExpressions || len(lines) > maxExpressions {
		return fmt.Errorf("expected %d to %d expressions, got %d", minExpressions, maxExpressions, len(lines))
	}
	var expressions []expression
	erased := false
	for i, line := range lines {
		parts := form.FindStringSubmatch(line)
		if parts == nil {
			return fmt.Errorf("expression %d: expected A + B = C or A - B = C, got %q", i+1, line)
		}
		e := expression{parts[1], parts[2], parts[3], parts[4]}
		// The sign is the same in every base that can write A and B.
		if value, _ := e.value(10); value < 0 {
			return fmt.Errorf("expression %d: the result of %q is negative", i+1, line)
		}
		erased = erased || e.c == "X"
		expressions = append(expressions, e)
	}
	if !erased {
		return errors.New("no result is X")
	}
	for base := minBase; base <= maxBase; base++ {
		if fits(expressions, base) {
			return nil
		}
	}
	return fmt.Errorf("no base from %d to %d fits", minBase, maxBase)
}

func fits(expressions []expression, base int) bool {
	for _, e := range expressions {
		value, ok := e.value(base)
		if !ok || e.c != "X" && e.c != strconv.FormatInt(value, base) {
			return false
		}
	}
	return true
}

// value works out the left side, if the base has all its digits.
func (e expression) value(base int) (int64, bool) {
	a, errA := strconv.ParseInt(e.a, base, 64)
	b, errB := strconv.ParseInt(e.operator+e.b, base, 64)
	return a + b, errA == nil && errB == nil
}

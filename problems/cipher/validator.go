// The validator for cipher accepts exactly the inputs that the statement allows.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
)

const marksPerLetter = 7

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
	lines := strings.Split(input, "\n")
	if len(lines) != 3 || lines[2] != "" {
		return errors.New("expected two lines, each ending in a newline")
	}
	if !regexp.MustCompile(`^([1-9]|10)$`).MatchString(lines[0]) {
		return fmt.Errorf("line 1: expected a number from 1 to 10, got %+q", lines[0])
	}
	n, _ := strconv.Atoi(lines[0])
	marks := lines[1]
	for i, mark := range marks {
		if mark != '#' && mark != '*' {
			return fmt.Errorf("line 2, column %d: expected # or *, got %+q", i+1, mark)
		}
	}
	if len(marks) != n*marksPerLetter {
		return fmt.Errorf("line 2: expected %d marks, got %d", n*marksPerLetter, len(marks))
	}
	bits := strings.NewReplacer("#", "1", "*", "0").Replace(marks)
	for i := 0; i < len(bits); i += marksPerLetter {
		code, _ := strconv.ParseInt(bits[i:i+marksPerLetter], 2, 0)
		if code < 'A' || code > 'Z' {
			return fmt.Errorf("line 2, column %d: code %d is not a capital letter", i+1, code)
		}
	}
	return nil
}

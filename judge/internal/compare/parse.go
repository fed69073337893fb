package compare

import (
	"math"
	"strconv"
	"strings"

	"localjudge/judge/internal/fault"
)

// ParseMode reads the name of a mode that a user may choose. Its error is a
// *fault.Error with no place.
func ParseMode(name string) (Mode, error) {
	switch mode := Mode(name); mode {
	case Lines, Tokens, Exact:
		return mode, nil
	}
	return "", fault.New("unknown comparison %q", name).
		Fix("%s", fault.Suggest(name, []string{string(Lines), string(Tokens), string(Exact)}))
}

// ParseTolerance reads an allowed error, which is at least 0 and below 1: a
// relative error of 1 would let "0" pass for every answer. Its error is a
// *fault.Error with no place.
func ParseTolerance(s string) (float64, error) {
	value, ok := decimal([]byte(s))
	switch {
	case !ok:
		return 0, fault.New("tolerance %q is not a number", s).Fix("write it as 1e-6 or 0.000001")
	case value < 0:
		return 0, fault.New("tolerance %s is negative", s).Fix("write it as 1e-6 or 0.000001")
	case value < 1:
		return value, nil
	}
	e := fault.New("tolerance %s would accept nearly any number", s)
	if digits, exponent, _ := strings.Cut(strings.ToLower(s), "e"); exponent != "" {
		meant := digits + "e-" + strings.TrimLeft(exponent, "+-")
		if small, _ := decimal([]byte(meant)); small < 1 {
			return 0, e.Fix("did you mean %s?", meant)
		}
	}
	return 0, e.Fix("give a value below 1, such as 1e-6")
}

// decimal reads a number as people write it. ParseFloat alone would also take
// "nan", "inf", "0x1p1" and "0x1_0p0". A number past float64 is infinite.
func decimal(token []byte) (float64, bool) {
	for _, c := range token {
		if (c < '0' || c > '9') && !strings.ContainsRune("+-.eE", rune(c)) {
			return 0, false
		}
	}
	value, err := strconv.ParseFloat(string(token), 64)
	return value, err == nil || math.IsInf(value, 0)
}

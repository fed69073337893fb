// Package paste reads cases out of text that was copied from a problem's page.
package paste

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"localjudge/judge/internal/fault"
	"localjudge/judge/internal/signature"
)

// Separator is the line between an input and its answer in a plain paste.
const Separator = "---"

// Case is a pasted input with its answer, which is nil if none was pasted.
type Case struct {
	Input, Answer []byte
}

// Whole reads a paste that holds both inputs and answers, and says so itself.
// It returns nil for any other.
func Whole(pasted string) ([]Case, error) {
	return Headed(pasted), nil
}

// Fit checks a case against a function's signature, if there is one.
func (c Case) Fit(sig *signature.Signature) error {
	if sig == nil {
		return nil
	}
	half, err := "input", sig.CheckArguments(c.Input)
	if err == nil && c.Answer != nil {
		half, err = "answer", sig.CheckResult(c.Answer)
	}
	if f, ok := errors.AsType[*fault.Error](err); ok {
		f.Path = "the pasted " + half
	}
	return err
}

// Plain reads an input, a [Separator] and an answer.
func Plain(pasted string) (Case, error) {
	lines := strings.Split(pasted, "\n")
	isSeparator := func(line string) bool { return strings.TrimRight(line, " \t") == Separator }
	i := slices.IndexFunc(lines, isSeparator)
	if i < 0 {
		return Case{}, fault.New("cannot tell where the input ends and the answer starts").
			Fix("put a line of %s between them, or after the input if there is no answer", Separator)
	}
	if j := slices.IndexFunc(lines[i+1:], isSeparator); j >= 0 {
		return Case{}, fault.New("lines %d and %d are both %s, so it is unclear where the input ends", i+1, i+j+2, Separator).
			Fix(`put a line "Input" before the input and a line "Output" before the answer instead`)
	}
	return Halves(strings.Join(lines[:i], "\n"), strings.Join(lines[i+1:], "\n")), nil
}

// Halves makes a case of two pastes. An empty answer counts as none.
func Halves(input, answer string) Case {
	c := Case{Input: ended(input), Answer: ended(answer)}
	if len(c.Answer) == 0 {
		c.Answer = nil
	}
	return c
}

// ended drops the empty lines at the end of a text, and ends its last line.
// Blanks stay, since in a drawing they are data.
func ended(s string) []byte {
	if s = strings.TrimRight(s, "\n"); s == "" {
		return []byte{}
	}
	return []byte(s + "\n")
}

// heading is a line that starts a part of a problem's page.
type heading struct {
	line          int
	input, output bool // neither, for a part such as "Note"
	sample        bool // as "Sample Input 1" is, while "Input" may start a description
}

var headingLine = sync.OnceValue(func() *regexp.Regexp {
	const blank, sample = `[\s\p{Zs}]*`, `(sample|example|예제|예시|예|例|样例)?`
	return regexp.MustCompile(`(?i)^` + blank + `(?:#+ )?(?:` +
		sample + blank + `(?:(input|입력|入力|输入)|(output|출력|出力|输出))` + blank + sample + blank + `#?(\d*)` +
		`|(examples?|samples?)` + blank + `\d*|notes?|hints?|explanation(?: \d+)?|힌트|출처|노트|알고리즘 분류` +
		`)` + blank + `:?` + blank + `(?:copy|복사)?` + blank + `$`)
})

func headings(lines []string) []heading {
	var found []heading
	underExamples := false
	for i, line := range lines {
		if len(line) > 80 {
			continue
		}
		if m := headingLine().FindStringSubmatch(line); m != nil {
			underExamples = underExamples || m[6] != ""
			h := heading{line: i, input: m[2] != "", output: m[3] != ""}
			h.sample = (h.input || h.output) && (underExamples || m[1]+m[4]+m[5] != "")
			found = append(found, h)
		}
	}
	return found
}

// Headed reads the samples of a page, or of the part of it that holds them:
// each follows a heading such as "Sample Input 1", "Input" or "예제 입력 1".
func Headed(pasted string) []Case {
	lines := strings.Split(pasted, "\n")
	all := headings(lines)
	onlySamples := slices.ContainsFunc(all, func(h heading) bool { return h.sample && h.input })
	// With nothing but "Input" to go by, the paste must start with it.
	if !onlySamples && (len(all) == 0 || !all[0].input || len(trimmed(lines[:all[0].line])) > 0) {
		return nil
	}
	var cases []Case
	for i, h := range all {
		if !h.input || onlySamples && !h.sample || i+1 == len(all) || !all[i+1].output {
			continue
		}
		end := len(lines)
		if i+2 < len(all) {
			end = all[i+2].line
		}
		input, answer := trimmed(lines[h.line+1:all[i+1].line]), withoutProse(trimmed(lines[all[i+1].line+1:end]))
		cases = append(cases, Case{ended(strings.Join(input, "\n")), ended(strings.Join(answer, "\n"))})
	}
	return cases
}

// isSpacer reports whether a line only keeps two parts of a page apart.
func isSpacer(line string) bool {
	return line == "" || line == "\u00a0"
}

// trimmed drops what a page puts around a sample: spacers and a button's label.
func trimmed(lines []string) []string {
	for len(lines) > 0 && (isSpacer(lines[0]) || lines[0] == "Copy" || lines[0] == "복사") {
		lines = lines[1:]
	}
	for len(lines) > 0 && isSpacer(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// withoutProse ends an answer where the page goes on with no heading: at a wide
// gap, or at a gap before a sentence when the answer itself has none.
func withoutProse(lines []string) []string {
	isSentence := func(line string) bool {
		line = strings.TrimSpace(line)
		return strings.HasSuffix(line, "。") || len(strings.Fields(line)) >= 4 && strings.ContainsAny(line[len(line)-1:], ".:") &&
			strings.ToUpper(line) != strings.ToLower(line) || strings.HasSuffix(line, "다.")
	}
	for i, line := range lines[:max(len(lines)-1, 0)] {
		if isSpacer(line) && (isSpacer(lines[i+1]) || isSentence(lines[i+1]) && !slices.ContainsFunc(lines[:i], isSentence)) {
			return lines[:i]
		}
	}
	return lines
}

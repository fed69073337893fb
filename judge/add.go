package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"localjudge/judge/internal/fault"
	"localjudge/judge/internal/load/loose"
	"localjudge/judge/internal/paste"
	"localjudge/judge/internal/problem"
	"localjudge/judge/internal/report"
	"localjudge/judge/internal/result"
	"localjudge/judge/internal/text"
)

// maxPaste is far above any sample, and stops an endless pipe.
const maxPaste = 64 * problem.MiB

func (a *app) addCommand() *cobra.Command {
	var o overrides
	cmd := &cobra.Command{
		Use:   "add [FILE] [CASES]",
		Short: "Store a pasted case or example table for judge test",
		Long: `Store a pasted case where "judge test FILE" finds it, or in the folder CASES.
FILE may be left out where there is only one source. No case is overwritten.

A terminal asks for the input and then for the answer. From a pipe, put a line
of --- between the two. Both also take samples with their headings ("Sample
Input 1") and the example table of a Programmers or LeetCode problem.

The limits and settings that are given as flags are kept in problem.yaml.`,
		Example: `  judge add main.cpp
  printf '1 2\n---\n3\n' | judge add main.cpp --time-limit 1
  judge add solution.py < examples.txt`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(_ *cobra.Command, args []string) error { return a.add(args, &o) },
	}
	o.addTo(cmd, "time-limit", "memory-limit", "compare", "tolerance", "function")
	return cmd
}

// addDocument is what judge add prints under --json.
type addDocument struct {
	Format int         `json:"format"`
	OK     bool        `json:"ok"`
	Cases  []addedCase `json:"cases"`
}

type addedCase struct {
	Input string `json:"input"` // the path
	New   bool   `json:"new"`

	pasted paste.Case
}

func (a *app) add(args []string, o *overrides) error {
	source, cases, err := a.addTarget(args)
	if err != nil {
		return err
	}
	shelf, err := loose.ShelfFor(source, cases)
	if err != nil {
		return err
	}
	// What the flags would make of the problem is checked before anything is asked.
	p, err := shelf.Problem()
	if err == nil {
		err = o.apply(p)
	}
	if err != nil {
		return err
	}
	pasted, err := a.readCases()
	settings := o.settings()
	if err != nil {
		return err
	}
	if len(pasted) == 0 && len(settings) == 0 {
		return fault.New("nothing was pasted").Fix(`paste a case, or pipe one in: printf '1 2\n---\n3\n' | judge add`)
	}
	for i := range pasted {
		for _, note := range pasted[i].Mend() {
			a.notice(note)
		}
		if err := pasted[i].Fit(p.Function); err != nil {
			return err
		}
	}
	if len(settings) > 0 {
		if err := shelf.Set(settings...); err != nil {
			return err
		}
	}
	doc := addDocument{Format: result.Format, OK: true, Cases: []addedCase{}}
	for _, c := range pasted {
		path, isNew, err := shelf.Add("", c.Input, c.Answer)
		if err != nil {
			return err
		}
		doc.Cases = append(doc.Cases, addedCase{fault.Short(path), isNew, c})
	}
	return a.emit(doc, func(out *report.Printer) {
		if len(settings) > 0 {
			out.Linef("%s %s", out.Good("wrote"), report.Safe(fault.Short(shelf.Settings)))
		}
		showAdded(out, doc.Cases)
		out.Gap()
		out.Linef("%s %s", out.Dim("next:"), report.Safe(testCommandLine(source, cases)))
	})
}

// addTarget returns the source and the folder that the arguments mean. Either
// may be empty, but not both.
func (a *app) addTarget(args []string) (source, cases string, err error) {
	if len(args) == 2 {
		return args[0], args[1], nil
	}
	if len(args) == 1 {
		table, err := a.languages()
		if err != nil {
			return "", "", err
		}
		info, err := os.Stat(args[0])
		if err == nil && !info.IsDir() && filepath.Ext(args[0]) == "" || loose.IsSource(args[0]) || table.ForFile(args[0]) != nil {
			return args[0], "", nil
		}
		if err == nil && !info.IsDir() {
			return "", "", fault.New("is neither a source nor a folder").At(args[0], 0).
				Fix("to store the case that it holds: judge add FILE < %s", args[0])
		}
		return "", args[0], nil
	}
	switch sources := loose.Sources("."); len(sources) {
	case 0:
		return "", "tests", nil
	case 1:
		return sources[0], "", nil
	default:
		return "", "", fault.New("there are several sources here, and the case could be for any of them").
			Fix("name one, as in: judge add %s", shellWord(sources[0]))
	}
}

// settings returns the flags that a problem.yaml can keep.
func (o *overrides) settings() []loose.Setting {
	var settings []loose.Setting
	if o.time != 0 {
		settings = append(settings, loose.TimeLimit(o.time))
	}
	if o.memory != 0 {
		settings = append(settings, loose.MemoryLimit(o.memory))
	}
	if o.compare != "" {
		settings = append(settings, loose.Setting{Key: "compare", Value: string(o.compare)})
	}
	if o.tolerance != nil {
		settings = append(settings, loose.Setting{Key: "tolerance", Value: *o.tolerance})
	}
	if o.function != nil {
		settings = append(settings, loose.Setting{Key: "function", Value: o.function.String()})
	}
	return settings
}

// readCases returns what is pasted or piped in, which may be nothing.
func (a *app) readCases() ([]paste.Case, error) {
	first, err := a.readPaste("Paste the input. Samples with their headings, or an example table, work too.")
	if err != nil || strings.TrimSpace(first) == "" {
		return nil, err
	}
	if cases, err := paste.Whole(first); cases != nil || err != nil {
		return cases, err
	}
	if a.stdinIsTerminal {
		answer, err := a.readPaste("\nPaste the expected output, or nothing if you do not know it.")
		return []paste.Case{paste.Halves(first, answer)}, err
	}
	c, err := paste.Plain(first)
	return []paste.Case{c}, err
}

// readPaste reads up to the end of the input, which in a terminal is a key.
func (a *app) readPaste(prompt string) (string, error) {
	if a.stdinIsTerminal {
		keys := "Ctrl-D on an empty line"
		if runtime.GOOS == "windows" {
			keys = "Ctrl-Z and Enter on an empty line"
		}
		fmt.Fprintf(a.stderr, "%s\nThen press %s.\n", prompt, keys)
	}
	raw, err := io.ReadAll(io.LimitReader(a.stdin, maxPaste+1))
	if err != nil {
		return "", fault.New("cannot read the paste: %v", err)
	}
	if len(raw) > maxPaste {
		return "", fault.New("the paste is over %s", result.Size(maxPaste)).Fix("save it as a file such as tests/1.in instead")
	}
	// A terminal drops the rest of a line that fills its buffer, and says nothing.
	longest := map[string]int{"linux": 4095, "darwin": 1023}[runtime.GOOS]
	if a.stdinIsTerminal && longest > 0 && slices.ContainsFunc(bytes.Split(raw, []byte("\n")), func(line []byte) bool { return len(line) >= longest }) {
		return "", fault.New("a line was cut, since a terminal takes at most %d bytes in one", longest).
			Fix("save the paste in a file, and run: judge add FILE < THAT-FILE")
	}
	clean, _ := text.Decode(raw)
	return string(clean), nil
}

// showAdded shows each case as it was understood, so that a bad paste is seen.
func showAdded(out *report.Printer, cases []addedCase) {
	excerpt := func(content []byte) *result.Excerpt {
		const lines, size = 6, 400
		if content == nil {
			return nil
		}
		return text.Head(bytes.NewReader(content), int64(len(content)), lines, size)
	}
	for _, c := range cases {
		out.Gap()
		if !c.New {
			out.Linef("%s %s", out.Dim("already stored as"), report.Safe(c.Input))
			continue
		}
		out.Linef("%s %s", out.Good("added"), report.Safe(c.Input))
		out.Indented(2).Evidence(&result.Evidence{Input: excerpt(c.pasted.Input), Expected: excerpt(c.pasted.Answer)}, false)
		if c.pasted.Answer == nil {
			out.Indented(2).Message(out.Info("note:")+" ", "with no answer, judge test shows the output and cannot check it")
		}
	}
}

func testCommandLine(source, cases string) string {
	line := "judge test FILE"
	if source != "" {
		line = "judge test " + shellWord(source)
	}
	if cases != "" && (source != "" || cases != "tests") {
		line += " " + shellWord(cases)
	}
	return line
}

// shellWord quotes a path that a shell would split or expand.
func shellWord(path string) string {
	if !strings.ContainsAny(path, " \t'\"()[]{}<>&|;*?#$`!") {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

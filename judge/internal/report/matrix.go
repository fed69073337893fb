package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"localjudge/judge/internal/result"
	"localjudge/judge/internal/review"
	"localjudge/judge/internal/verdict"
)

// grid is a problem's table: a row for each case, a column for each solution.
type grid struct {
	names []string
	cells [][]*result.Case // nil where a solution does not list the case
	sole  map[string][]int // the solutions that a case alone catches
}

func newGrid(p *result.Problem) grid {
	g := grid{names: caseNames(p), sole: review.SoleCatches(p)}
	rows := make(map[string]int, len(g.names))
	for row, name := range g.names {
		rows[name] = row
		g.cells = append(g.cells, make([]*result.Case, len(p.Solutions)))
	}
	for column, s := range p.Solutions {
		for i := range s.Cases {
			g.cells[rows[s.Cases[i].Name]][column] = &s.Cases[i]
		}
	}
	return g
}

func verdictOf(c *result.Case) verdict.Verdict {
	if c == nil {
		return verdict.SKIP
	}
	return c.Verdict
}

// alike is a row and the number of later ones that have the same verdicts.
type alike struct{ row, more int }

// fold returns the rows to show. Past most rows, each stands for all that are
// like it; a case that alone catches a solution is like no other.
func (g grid) fold(most int) []alike {
	var rows []alike
	seen := map[string]int{}
	for row, cells := range g.cells {
		var key strings.Builder
		for _, c := range cells {
			key.WriteString(string(verdictOf(c)) + " ")
		}
		if i, ok := seen[key.String()]; ok && len(g.cells) > most {
			rows[i].more++
			continue
		}
		seen[key.String()] = len(rows)
		rows = append(rows, alike{row: row})
	}
	return rows
}

// matrix draws the table with numbered solutions, so that any number of cases
// fits. Solutions that do not fit beside each other go in a further table.
func (p *Printer) matrix(problem *result.Problem) {
	const mostRows, widestName, noteWidth = 150, 30, len("  <- alone catches 10")
	g := newGrid(problem)
	if len(g.names) == 0 {
		return
	}
	p.Gap()
	var columns []int
	var legend [][]string
	for i, s := range problem.Solutions {
		if time, _ := usage(s.Cases...); time != "" {
			columns = append(columns, i)
			name := shortName(problem, s.Path)
			if p.width > 0 {
				name = ClipLeft(name, p.room(len("100  ")))
			}
			legend = append(legend, []string{p.Bold(strconv.Itoa(len(columns))), name})
		}
	}
	p.Table(legend, 0)

	rows := g.fold(mostRows)
	labels, labelWidth := make([]string, len(rows)), 0
	for i, r := range rows {
		labels[i] = Safe(g.names[r.row])
		if p.width > 0 {
			labels[i] = clipCase(labels[i], widestName)
		}
		if r.more > 0 {
			labels[i] += p.Dim(fmt.Sprintf(" +%d alike", r.more))
		}
		labelWidth = max(labelWidth, Width(labels[i]))
	}

	room := p.room(labelWidth + noteWidth)
	cellWidth := len(" TLE")
	if len(columns)*cellWidth > room {
		cellWidth = 1 + len(strconv.Itoa(len(columns)))
	}
	for band := range slices.Chunk(columns, max(room/cellWidth, 1)) {
		number := func(column int) string { return strconv.Itoa(slices.Index(columns, column) + 1) }
		p.Gap()
		line := blanks(labelWidth)
		for _, column := range band {
			line += PadLeft(p.Bold(number(column)), cellWidth)
		}
		p.Line(line)
		for i, r := range rows {
			line = Pad(labels[i], labelWidth)
			var caught []string
			for _, column := range band {
				line += PadLeft(p.cell(verdictOf(g.cells[r.row][column]), cellWidth), cellWidth)
				if slices.Contains(g.sole[g.names[r.row]], column) {
					caught = append(caught, number(column))
				}
			}
			if len(caught) > 0 {
				line += p.Info("  <- alone catches " + strings.Join(caught, ", "))
			}
			p.Line(line)
		}
	}
	key := ". AC  - not run"
	if cellWidth < len(" TLE") {
		key += "  W WA  P PE  T TLE  M MLE  O OLE  R RE  J JE"
	}
	p.Line(p.Dim(key))
}

func (p *Printer) cell(v verdict.Verdict, width int) string {
	text := Safe(string(v))
	switch {
	case v == verdict.AC:
		text = "."
	case !v.Failed():
		text = "-"
	case width < len(" TLE"):
		text = cells().Truncate(text, 1, "")
	}
	return p.likeVerdict(v, text)
}

// Package baseline compares a run with an earlier one, and adds what changed
// to the run's findings.
package baseline

import (
	"fmt"
	"slices"
	"strings"

	"localjudge/judge/internal/result"
	"localjudge/judge/internal/review"
	"localjudge/judge/internal/verdict"
)

const (
	codeChanged  = "verdict-changed"
	codeSlowdown = "slowdown"
	codeAbsent   = "not-in-baseline"
)

// Comparison is what [Compare] found.
type Comparison struct {
	Solutions int // that both runs have
	Findings  []result.Finding
}

// Forget drops the findings of an earlier comparison from r.
func Forget(r *result.Report) {
	for _, p := range r.Problems {
		p.Findings = slices.DeleteFunc(p.Findings, func(f result.Finding) bool {
			return f.Code == codeChanged || f.Code == codeSlowdown || f.Code == codeAbsent
		})
	}
	review.Report(r)
}

// Compare adds a finding to r for each solution that has another verdict than
// in before, is slower, or is new. Those that are warnings fail a strict run.
func Compare(before, r *result.Report) Comparison {
	type key struct{ problem, solution string }
	earlier := map[key]*result.Solution{}
	for _, p := range before.Problems {
		for _, s := range p.Solutions {
			earlier[key{p.ID, p.ShortPath(s.Path)}] = s
		}
	}
	var c Comparison
	for _, p := range r.Problems {
		for _, s := range p.Solutions {
			note := func(level result.Level, code, message string) {
				if message != "" {
					f := result.Finding{Level: level, Code: code, Path: s.Path, Message: message}
					p.Findings, c.Findings = append(p.Findings, f), append(c.Findings, f)
				}
			}
			old := earlier[key{p.ID, p.ShortPath(s.Path)}]
			if old == nil {
				note(result.Note, codeAbsent, "is not in the baseline")
				continue
			}
			c.Solutions++
			pairs := ranInBoth(old, s)
			level, message := change(old, s, pairs)
			note(level, codeChanged, message)
			note(result.Warning, codeSlowdown, slowdown(pairs))
		}
	}
	review.Report(r)
	return c
}

// pair is one case in the two runs.
type pair struct{ was, now *result.Case }

// ranInBoth leaves out the cases that either run skipped, since --all and an
// earlier failure decide those.
func ranInBoth(old, s *result.Solution) []pair {
	byName := make(map[string]*result.Case, len(old.Cases))
	for i := range old.Cases {
		byName[old.Cases[i].Name] = &old.Cases[i]
	}
	var pairs []pair
	for i := range s.Cases {
		now := &s.Cases[i]
		if was := byName[now.Name]; was != nil && was.Verdict != verdict.SKIP && now.Verdict != verdict.SKIP {
			pairs = append(pairs, pair{was, now})
		}
	}
	return pairs
}

// change describes how the verdicts differ, or returns no message. It is only
// a note if the solution was mended, or if it is the same as a whole.
func change(old, s *result.Solution, pairs []pair) (result.Level, string) {
	const listed = 3
	var parts []string
	if old.Verdict != s.Verdict {
		parts = append(parts, fmt.Sprintf("was %s, is now %s", old.Verdict, s.Verdict))
	}
	if old.Score != nil && s.Score != nil {
		if was, now := result.Number(*old.Score, 4), result.Number(*s.Score, 4); was != now {
			parts = append(parts, fmt.Sprintf("scored %s, now scores %s", was, now))
		}
	}
	level := result.Warning
	if len(parts) == 0 || !old.OK && s.OK {
		level = result.Note
	}
	var cases []string
	for _, p := range pairs {
		if p.was.Verdict != p.now.Verdict {
			cases = append(cases, fmt.Sprintf("%s %s -> %s", p.now.Name, p.was.Verdict, p.now.Verdict))
		}
	}
	if len(cases) > listed {
		cases = append(cases[:listed], result.Plural(len(cases)-listed, "more case"))
	}
	if len(cases) > 0 {
		if len(parts) == 0 {
			parts = append(parts, fmt.Sprintf("is still %s", s.Verdict))
		}
		parts = append(parts, strings.Join(cases, ", "))
	}
	return level, strings.Join(parts, "; ")
}

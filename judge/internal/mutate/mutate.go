// Package mutate measures a problem's cases by the planted bugs that they
// catch, and finds inputs for those that they miss.
package mutate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"localjudge/judge/internal/build"
	"localjudge/judge/internal/fault"
	"localjudge/judge/internal/grade"
	"localjudge/judge/internal/mutant"
	"localjudge/judge/internal/prepare"
	"localjudge/judge/internal/problem"
	"localjudge/judge/internal/result"
	"localjudge/judge/internal/trial"
)

// DefaultBudget is the time for one problem when none is given.
const DefaultBudget = 2 * time.Minute

// Options say how long to work, and what is wanted.
type Options struct {
	Budget   time.Duration
	Close    bool // also choose cases that close the holes
	Progress func(done, total int, doing string)
}

// Outcome is a report, and with Options.Close the cases to store.
type Outcome struct {
	result.Mutation
	Cases []*trial.Case
}

type fate int

const (
	untried fate = iota
	void         // it does not compile, or its original cannot be used
	killed
	survived
)

// specimen is a mutant and what became of it.
type specimen struct {
	mutant.Mutant
	of      *original
	file    string
	fate    fate
	program *build.Program // kept while it survives
	met     int            // how many of the counterexamples it has been tried on
	proof   *trial.Failure
}

type campaign struct {
	Options
	problem   *problem.Problem
	solutions []problem.Solution
	bench     *trial.Bench
	pool      *pool // nil if nothing makes inputs

	mu       sync.Mutex
	kills    map[*problem.Case]int
	proofs   []*trial.Case // counterexamples so far
	findings []result.Finding
}

// Run tries the mutants of a problem's solutions until the budget runs out.
func Run(ctx context.Context, eng *grade.Engine, t Target, o Options) (*Outcome, error) {
	bounded, cancel := context.WithTimeout(ctx, cmp.Or(o.Budget, DefaultBudget))
	defer cancel()
	c := &campaign{Options: o, problem: t.Problem, solutions: t.Solutions, kills: map[*problem.Case]int{}}
	specimens, err := c.plant(eng.Languages())
	if err != nil {
		return nil, err
	}
	defer func() {
		for _, s := range specimens {
			if s.program != nil {
				s.program.Discard()
			}
		}
	}()
	o.Progress(0, len(specimens), "compiling")
	if err := c.setUp(ctx, eng); err != nil {
		return nil, err
	}
	if err := c.tryAll(ctx, bounded, specimens, eng.Jobs()); err != nil {
		return nil, err
	}
	survivors := slices.DeleteFunc(slices.Clone(specimens), func(s *specimen) bool { return s.fate != survived })
	cases, err := c.conclude(ctx, survivors, eng.Jobs())
	if err != nil {
		return nil, err
	}
	return &Outcome{c.report(specimens), cases}, nil
}

func (c *campaign) setUp(ctx context.Context, eng *grade.Engine) (err error) {
	p := c.problem
	script := trial.ScriptOf(p)
	if err := prepare.Problem(ctx, eng, p); err != nil {
		return err
	}
	if len(p.Cases) == 0 {
		return fault.New("%s has no cases", p.ID).Fix(`write some, or run "judge gen"`)
	}
	if c.bench, err = trial.NewBench(ctx, eng, p, cmp.Or(p.Reference(), &c.solutions[0]).Program); err != nil {
		return err
	}
	if source := trial.Mix(trial.Generated(p, c.bench.Grader), script.Reseeded(p, c.bench.Grader), trial.Varied(p)); source != nil {
		c.pool = newPool(c, source)
	}
	if c.pool == nil {
		c.note(result.Warning, "no-generator", "", "%s has no generator and no validator, so no survivor can be proven a hole", p.ID)
	} else if !c.bench.Validates() {
		c.note(result.Note, "unvalidated-input", "", "%s has no validator, so counterexamples are the generator's own and are not shrunk", p.ID)
	}
	return nil
}

// tryAll works under bounded. Only the check of a counterexample outlasts it.
func (c *campaign) tryAll(ctx, bounded context.Context, specimens []*specimen, jobs int) error {
	group, bounded := errgroup.WithContext(bounded)
	group.SetLimit(jobs)
	for i, s := range specimens {
		group.Go(func() error {
			if bounded.Err() != nil {
				return nil
			}
			c.Progress(i, len(specimens), fmt.Sprintf("%s:%d", c.problem.Rel(s.file), s.Line))
			if err := c.try(ctx, bounded, s); !errors.Is(bounded.Err(), context.DeadlineExceeded) {
				return err
			}
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

func (c *campaign) try(ctx, bounded context.Context, s *specimen) error {
	if usable, err := s.of.ready(bounded, c); !usable {
		return err
	}
	program, err := c.bench.Grader.BuildVariant(bounded, s.of.Program, s.file, s.Source())
	if _, broken := errors.AsType[*build.CompileError](err); broken && bounded.Err() == nil {
		s.fate = void
		return nil
	} else if err != nil {
		return err
	}
	if caught, err := c.caught(bounded, s.of, program); caught || err != nil {
		program.Discard()
		if caught {
			s.fate = killed
		}
		return err
	}
	s.program = program
	if err := c.search(ctx, bounded, s); err != nil {
		return err
	}
	s.fate = survived
	return nil
}

// note records a finding, unless there is one of its kind about that file.
func (c *campaign) note(level result.Level, code, path, format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f := result.Finding{Level: level, Code: code, Message: fmt.Sprintf(format, args...)}
	if path != "" {
		f.Path = c.problem.Rel(path)
	}
	if !slices.ContainsFunc(c.findings, func(o result.Finding) bool { return o.Code == code && o.Path == f.Path }) {
		c.findings = append(c.findings, f)
	}
}

func (c *campaign) report(specimens []*specimen) result.Mutation {
	r := result.Mutation{OK: true, Findings: c.findings}
	slices.SortStableFunc(specimens, func(a, b *specimen) int {
		return cmp.Or(cmp.Compare(a.of.place, b.of.place), cmp.Compare(a.file, b.file), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	for _, s := range specimens {
		switch {
		case s.fate == untried && !s.of.refused:
			r.Untried++
		case s.fate == killed:
			r.Killed++
		case s.fate == survived:
			entry := result.Survivor{Path: c.problem.Rel(s.file), Line: s.Line, Column: s.Column, Change: s.Change}
			entry.Before, entry.After = s.Lines()
			if s.proof != nil {
				r.OK = false
				entry.Counterexample, entry.Verdict, entry.Evidence = new(string(s.proof.Input.Bytes)), s.proof.Outcome.Verdict, s.proof.Outcome.Evidence
			}
			r.Survivors = append(r.Survivors, entry)
		}
	}
	r.Mutants = r.Killed + len(r.Survivors)
	return r
}

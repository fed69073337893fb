package mutate

import (
	"bytes"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"localjudge/judge/internal/grade"
	"localjudge/judge/internal/result"
	"localjudge/judge/internal/text"
	"localjudge/judge/internal/trial"
	"localjudge/judge/internal/verdict"
)

// What one survivor may cost. The time is CPU time, so that a busy machine
// searches as far as an idle one.
const (
	searchTime  = 4 * time.Second
	leastInputs = 30
	falseAlarms = 3
)

// search looks for a valid input on which a survivor fails and its original
// does not. Other survivors' counterexamples go first: holes come in families.
func (c *campaign) search(ctx, bounded context.Context, s *specimen) error {
	if err := c.recall(ctx, s); err != nil || s.proof != nil || c.pool == nil {
		return err
	}
	var spent time.Duration
	for i, alarms := 0, 0; i < poolSize && (i < leastInputs || spent < searchTime) && alarms < falseAlarms; i++ {
		input, err := c.pool.get(bounded, i)
		if err != nil {
			return err
		}
		if input == nil {
			continue
		}
		out, err := c.hurry(bounded, s.program, &input.Case, max(s.of.longest, input.Cost))
		if err != nil {
			return err
		}
		if spent += trial.CPU(out); len(input.Input.Bytes) > largestKept {
			spent += input.Cost
		}
		if !trial.Blames(out.Verdict) {
			continue
		}
		if err := c.prove(ctx, bounded, s, trial.Failure{Case: input, Outcome: out}); err != nil || s.proof != nil {
			return err
		}
		alarms++
	}
	return nil
}

// prove shrinks a failure, and makes it the survivor's proof if it holds.
func (c *campaign) prove(ctx, bounded context.Context, s *specimen, found trial.Failure) (err error) {
	small := found
	if c.bench.Validates() {
		tries := min(max(int(searchTime/(found.Cost+s.of.longest+time.Millisecond)), 40), 1000)
		if small, _, err = c.bench.Shrink(bounded, s.program, found, trial.Shrinking{Tries: tries, Usual: s.of.longest, Control: s.of.program}); err != nil {
			return err
		}
	}
	if s.proof, err = c.confirm(ctx, s, small.Case); s.proof == nil && err == nil && small.Case != found.Case {
		s.proof, err = c.confirm(ctx, s, found.Case)
	}
	if s.proof != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		if !slices.ContainsFunc(c.proofs, func(o *trial.Case) bool { return bytes.Equal(o.Input.Bytes, s.proof.Input.Bytes) }) {
			c.proofs = append(c.proofs, s.proof.Case)
		}
	}
	return err
}

// confirm returns a failure that is beyond doubt, or nil. The original must
// pass, and the mutant must fail each time. A TLE counts only if the mutant
// uses up twice the limit in CPU time, and the original under half of it.
func (c *campaign) confirm(ctx context.Context, s *specimen, input *trial.Case) (*trial.Failure, error) {
	g, limit := c.bench.Grader, c.problem.Limits.Time
	if flaw, err := c.bench.Disputed(ctx, input); flaw != nil || err != nil {
		if flaw != nil {
			c.note(result.Warning, "unusable-input", flaw.Path, "%s", flaw.Cause)
		}
		return nil, err
	}
	control, err := g.Grade(ctx, s.of.program, &input.Case, grade.Options{})
	if err != nil {
		return nil, err
	}
	if control.Verdict != verdict.AC {
		const shown = 200
		c.note(result.Warning, "right-solutions-differ", s.of.Path, "gets %s against the reference on a valid input: %s\nthe input is %s: %s",
			control.Verdict, control.Message, input.Origin, text.Brief(input.Input.Bytes, shown))
		return nil, nil
	}
	const repeats = 3
	var out grade.Outcome
	for range repeats {
		if out, err = g.Grade(ctx, s.program, &input.Case, grade.Options{Time: 2 * limit, Hasty: true, Evidence: true}); err != nil || !trial.Blames(out.Verdict) {
			return nil, err
		}
		if out.Verdict == verdict.TLE {
			if trial.CPU(out) < 2*limit || trial.CPU(control) > limit/2 {
				return nil, nil
			}
			break
		}
	}
	return &trial.Failure{Case: input, Outcome: out}, nil
}

// exposes returns the failure of a survivor on another's counterexample, or nil.
func (c *campaign) exposes(ctx context.Context, s *specimen, input *trial.Case) (*trial.Failure, error) {
	if s.proof != nil && bytes.Equal(s.proof.Input.Bytes, input.Input.Bytes) {
		return s.proof, nil
	}
	out, err := c.hurry(ctx, s.program, &input.Case, max(s.of.longest, input.Cost))
	if err != nil || !trial.Blames(out.Verdict) {
		return nil, err
	}
	return c.confirm(ctx, s, input)
}

// recall tries a survivor on the counterexamples that it has not met yet.
func (c *campaign) recall(ctx context.Context, s *specimen) (err error) {
	c.mu.Lock()
	known := c.proofs
	c.mu.Unlock()
	for ; s.met < len(known) && s.proof == nil && err == nil; s.met++ {
		s.proof, err = c.exposes(ctx, s, known[s.met])
	}
	return err
}

// conclude gives the early survivors the later counterexamples, and chooses
// the cases that close all the holes if that is wanted.
func (c *campaign) conclude(ctx context.Context, survivors []*specimen, jobs int) ([]*trial.Case, error) {
	closers := make([][]int, len(survivors))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for i, s := range survivors {
		group.Go(func() error {
			c.Progress(i, len(survivors), "sharing counterexamples")
			if err := c.recall(ctx, s); err != nil || s.proof == nil || !c.Close {
				return err
			}
			for j, input := range c.proofs {
				if failure, err := c.exposes(ctx, s, input); err != nil {
					return err
				} else if failure != nil {
					closers[i] = append(closers[i], j)
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var cases []*trial.Case
	for _, j := range cover(closers) {
		cases = append(cases, c.proofs[j])
	}
	return cases, nil
}

package mutate

import (
	"context"
	"crypto/sha256"
	"sync"

	"localjudge/judge/internal/result"
	"localjudge/judge/internal/trial"
)

const (
	poolSize    = 1000     // the most inputs that one survivor is tried on
	largestKept = 32 << 10 // a larger case is made anew, so that a pool fits in 32 MiB
)

// pool is the series of new cases that every survivor meets. Each is made
// once, so that a survivor costs only its own runs.
type pool struct {
	campaign *campaign
	source   *trial.Source
	slots    [poolSize]slot

	mu    sync.Mutex
	first map[[sha256.Size]byte]int // the slot of each input
}

type slot struct {
	mu    sync.Mutex
	known bool
	c     *trial.Case // nil if the input is invalid or a repeat
}

func newPool(c *campaign, source *trial.Source) *pool {
	return &pool{campaign: c, source: source, first: map[[sha256.Size]byte]int{}}
}

// get returns the case in a slot, or nil.
func (p *pool) get(ctx context.Context, i int) (*trial.Case, error) {
	s := &p.slots[i]
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known {
		return s.c, nil
	}
	c, err := p.make(ctx, i)
	if err == nil && (c == nil || len(c.Input.Bytes)+len(c.Answer.Bytes) <= largestKept) {
		s.known, s.c = true, c
	}
	return c, err
}

func (p *pool) make(ctx context.Context, i int) (c *trial.Case, err error) {
	in, flaw, err := p.source.Draw(ctx, i+1)
	if err == nil && flaw == nil && !p.repeats(in.Bytes, i) {
		c, flaw, err = p.campaign.bench.Case(ctx, in)
	}
	if flaw != nil && !flaw.Expected {
		p.campaign.note(result.Warning, "unusable-input", flaw.Path, "%s", flaw.Cause)
	}
	return c, err
}

func (p *pool) repeats(input []byte, i int) bool {
	digest := sha256.Sum256(input)
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, seen := p.first[digest]; !seen {
		p.first[digest] = i
	}
	return p.first[digest] != i
}

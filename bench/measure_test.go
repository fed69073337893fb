package main

import (
	"slices"
	"testing"
	"time"
)

func TestMeasureTakesMediansAfterTheFirstTurn(t *testing.T) {
	var order []string
	replay := func(name string, costs ...cost) step {
		return func() (c cost, _ error) {
			order = append(order, name)
			c, costs = costs[0], costs[1:]
			return c, nil
		}
	}
	got, err := measure(3,
		replay("a", cost{time.Hour, 99}, cost{9, 1}, cost{1, 3}, cost{2, 2}),
		replay("b", cost{}, cost{5, 0}, cost{7, 0}, cost{6, 0}))
	if want := []cost{{2, 3}, {6, 0}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %#v and %v, want %#v", got, err, want)
	}
	if want := slices.Repeat([]string{"a", "b"}, 4); !slices.Equal(order, want) {
		t.Errorf("the steps ran in the order %v", order)
	}
}

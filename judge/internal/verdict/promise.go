package verdict

// Promise is what a setter expects of a solution. All its rules must hold.
type Promise struct {
	Name  string // the folder or tag that made it, such as "wrong_answer"
	Rules []Rule
	// EveryCase asks for all cases to be run, since stopping at the first
	// failure would leave the promise untested.
	EveryCase bool
}

// Rule is one condition on the cases that ran.
type Rule struct {
	Permitted []Verdict // every case is AC or one of these
	Required  []Verdict // if not empty, some case is one of these
	Partial   bool      // the score is above zero and below full
}

// Accepted names the promise of a right solution.
const Accepted = "accepted"

// Promises returns the promises that a workspace's folders can make, in the
// order of reports.
func Promises() []Promise {
	failures := []Verdict{WA, PE, TLE, MLE, OLE, RE}
	only := func(name string, verdicts ...Verdict) Promise {
		return Promise{Name: name, Rules: []Rule{{Permitted: verdicts, Required: verdicts}}}
	}
	return []Promise{
		only(Accepted),
		{Name: "partially_accepted", Rules: []Rule{{Permitted: failures, Partial: true}}},
		{Name: "brute_force", Rules: []Rule{{Permitted: []Verdict{TLE, MLE, RE}}}, EveryCase: true},
		only("wrong_answer", WA, PE),
		only("time_limit_exceeded", TLE),
		only("memory_limit_exceeded", MLE),
		only("run_time_error", RE),
		only("rejected", failures...),
	}
}

// Right returns the promise that every case is AC.
func Right() Promise {
	return Promises()[0]
}

package problem

// Group is a node in the tree of cases. The root has the name "".
type Group struct {
	Name     string // such as "secret/small"
	Items    []Item // in judging order
	Score    float64
	Requires []string // groups that must pass for this one to score
}

// Item is a case or a group.
type Item struct {
	Case  *Case
	Group *Group
}

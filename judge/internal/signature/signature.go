// Package signature reads the signature of a function problem and checks JSON
// values against it.
package signature

// Signature is a function in Go's notation.
type Signature struct {
	Name   string
	Params []Param
	Result Type
}

// Param is one parameter.
type Param struct {
	Name string
	Type Type
}

// Type is a scalar inside up to two slices.
type Type struct {
	Scalar string // int, int64, float64, bool or string
	Depth  int
}

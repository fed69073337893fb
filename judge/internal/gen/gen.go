// Package gen writes the cases that a problem's recipes list, and the answers
// that are missing.
package gen

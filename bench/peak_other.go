//go:build !unix

package main

import "os"

// peakOf returns 0, since the peak of an ended process is not known here.
func peakOf(*os.ProcessState) int64 { return 0 }

//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakOf returns the resident peak of a process, or of a child of it if larger.
func peakOf(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	peak := int64(usage.Maxrss) //nolint:unconvert // narrower on 32-bit systems
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}

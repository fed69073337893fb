//go:build unix

package sandbox

import (
	"io"
	"testing"

	"golang.org/x/sys/unix"
)

// A process that got away may hold the pipe open, or go on writing to it.
func TestReadingEndsWithTheReply(t *testing.T) {
	const flood = 64 << 20
	for _, later := range []int{0, flood} {
		link, worker, err := socketPair()
		must(0, err)
		source, sink, err := pipe()
		must(0, err)
		must(sink.WriteString("before"))
		must(worker.WriteString("reply"))
		go sink.Write(make([]byte, later)) //nolint:errcheck // it fails once the source is closed
		got := must(io.ReadAll(&untilReply{pipe: source, link: link}))
		if len(got) < len("before") || len(got) >= flood {
			t.Errorf("read %d bytes, where %d came later", len(got), later)
		}
		unix.Close(source)
		unix.Close(link)
		sink.Close()
		worker.Close()
	}
}

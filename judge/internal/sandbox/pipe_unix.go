//go:build unix

package sandbox

import (
	"cmp"
	"errors"
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func socketPair() (ours int, theirs *os.File, err error) {
	return openPair(func() ([2]int, error) { return unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0) })
}

func pipe() (source int, sink *os.File, err error) {
	return openPair(func() (fds [2]int, err error) {
		err = unix.Pipe(fds[:])
		return fds, err
	})
}

// openPair opens two descriptors that block, and that no child inherits by chance.
func openPair(open func() ([2]int, error)) (int, *os.File, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fds, err := open()
	if err != nil {
		return 0, nil, err
	}
	syscall.CloseOnExec(fds[0])
	syscall.CloseOnExec(fds[1])
	return fds[0], os.NewFile(uintptr(fds[1]), "pair"), nil
}

// untilReply reads a run's pipe until its worker has replied. Waiting for both on
// one thread spares a short run two trips through the scheduler.
type untilReply struct {
	pipe, link int
	late       int // bytes read since the reply
}

func (u *untilReply) Read(p []byte) (int, error) {
	// More than a pipe holds comes from a process that got away, on a system that lets it.
	const mostLate = 2 << 20
	for u.late <= mostLate {
		// The link is asked first, so that the pipe shows all that came before a reply.
		ready := [...]unix.PollFd{{Fd: int32(u.link), Events: unix.POLLIN}, {Fd: int32(u.pipe), Events: unix.POLLIN}}
		_, err := unix.Poll(ready[:], -1)
		n := 0
		if err == nil && ready[1].Revents != 0 {
			n, err = unix.Read(u.pipe, p)
		}
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if n <= 0 {
			return 0, cmp.Or(err, io.EOF)
		}
		if ready[0].Revents != 0 {
			u.late += n
		}
		return n, nil
	}
	return 0, io.EOF
}

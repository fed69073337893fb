//go:build unix

package sandbox

import "golang.org/x/sys/unix"

// FreeSpace returns how many bytes can still be written under dir, if that is known.
func FreeSpace(dir string) (int64, bool) {
	var fs unix.Statfs_t
	if unix.Statfs(dir, &fs) != nil || fs.Blocks == 0 {
		return 0, false
	}
	if fs.Files > 0 && fs.Ffree == 0 {
		return 0, true
	}
	return int64(fs.Bavail) * int64(fs.Bsize), true //nolint:unconvert // the types differ between systems
}

package sandbox

import "golang.org/x/sys/windows"

// FreeSpace returns how many bytes can still be written under dir, if that is known.
func FreeSpace(dir string) (int64, bool) {
	path, err := windows.UTF16PtrFromString(dir)
	var free uint64
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(path, &free, nil, nil)
	}
	return int64(free), err == nil
}

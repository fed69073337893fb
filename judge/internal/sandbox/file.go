package sandbox

import (
	"io"
	"os"
)

// File is a private file that is gone once it is closed.
type File struct {
	*os.File
	path string // if it is on disk
}

// Seal rewinds the file for a program to read, and where the system can,
// makes any change to it fail.
func (f *File) Seal() error {
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return err
	}
	return seal(f.File)
}

// Content returns all that the file holds.
func (f *File) Content() (*io.SectionReader, error) {
	size, err := f.Seek(0, io.SeekEnd)
	return io.NewSectionReader(f.File, 0, size), err
}

// Close closes and removes the file.
func (f *File) Close() error {
	err := f.File.Close()
	if f.path != "" {
		_ = os.Remove(f.path) // or else it goes with the pool's folder
	}
	return err
}

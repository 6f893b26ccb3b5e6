// Package tempfile holds data that is too large for memory, such as an upload.
package tempfile

import "os"

// A File is a temporary file that is gone once it is closed. Where the system can
// remove an open file, it has no name, so not even a crash leaves it behind.
type File struct {
	*os.File
	removed bool
}

// New creates an empty file in the system's temporary folder.
func New() (*File, error) {
	file, err := os.CreateTemp("", "archive-")
	if err != nil {
		return nil, err
	}
	return &File{file, os.Remove(file.Name()) == nil}, nil
}

// Close discards the file.
func (f *File) Close() error {
	err := f.File.Close()
	if !f.removed {
		err = os.Remove(f.Name())
	}
	return err
}

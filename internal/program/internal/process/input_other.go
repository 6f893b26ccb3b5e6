//go:build !linux

package process

import (
	"io"
	"os"
)

// Input returns a file from which a child can read data. The caller closes it.
func Input(data io.Reader) (*os.File, error) {
	// Read first, so that a failure is not taken for the end of the input.
	all, err := io.ReadAll(data)
	if err != nil {
		return nil, err
	}
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	go func() {
		defer w.Close()
		_, _ = w.Write(all) // a program need not read all its input
	}()
	return r, nil
}

//go:build !linux

package process

import "os"

// Input returns a file from which a child can read data. The caller closes it.
func Input(data []byte) (*os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	go func() {
		defer w.Close()
		_, _ = w.Write(data) // a program need not read all its input
	}()
	return r, nil
}

package packaged

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// content is a file of the package as [tester.Content].
type content struct {
	files problem.Opener
	file  problem.File
}

func (c content) Size() int64 { return c.file.Size }

func (c content) Open(ctx context.Context) (io.ReadCloser, error) {
	if !c.file.Exists() {
		return io.NopCloser(strings.NewReader("")), nil
	}
	return c.files.Open(ctx, c.file)
}

// spooled is a program's output in a file, as [tester.Content].
type spooled struct {
	file *os.File
	size int64
}

func (s *spooled) Write(data []byte) (int, error) {
	n, err := s.file.Write(data)
	s.size += int64(n)
	return n, err
}

func (s *spooled) Size() int64 { return s.size }

func (s *spooled) Open(context.Context) (io.ReadCloser, error) { return os.Open(s.file.Name()) }

func inMemory(data []byte) tester.Content { return tester.InMemory(func() []byte { return data }) }

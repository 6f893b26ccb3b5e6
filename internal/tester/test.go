package tester

import (
	"bytes"
	"context"
	"io"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// A Test is one input of a problem, with its answer.
type Test struct {
	Name          string
	Groups        []string // each of these gets the test's verdict
	Input, Answer Content
	// Secret is true if the test is kept from students, or was shrunk from one that is.
	Secret bool
	// Unchecked is true of an input that may break the problem's rules.
	Unchecked bool
	// Stretches are the guessed rules that such an input breaks.
	Stretches []rules.Stretch
	// Quick asks for a run that is cheap to start: see [program.Request].
	Quick bool
	// TimeLimit, if not zero, lowers the limit on processor time for this test.
	TimeLimit time.Duration
	// DoubleTime doubles the limit on processor time for this test.
	DoubleTime bool
	// Record asks for the [Exchange], and for what it shows. That takes more runs.
	Record bool
	// Confirm, if set, is a costly last check that the input and its answer are sound.
	// [Tester.Hunt] asks it after a failure, and passes over the test if it says no.
	Confirm func(context.Context) (bool, error)
}

// Content is a test's input or answer, which is read only when it is needed.
type Content interface {
	Size() int64
	Open(context.Context) (io.ReadCloser, error)
}

// InMemory is [Content] that a function has at hand. The function is called for each use.
type InMemory func() []byte

// Size returns the number of bytes.
func (m InMemory) Size() int64 { return int64(len(m())) }

// Open never fails.
func (m InMemory) Open(context.Context) (io.ReadCloser, error) {
	return io.NopCloser(bytes.NewReader(m())), nil
}

// ReadAll returns the whole content, which the caller must not change.
func ReadAll(ctx context.Context, c Content) ([]byte, error) {
	if m, ok := c.(InMemory); ok {
		return m(), nil
	}
	r, err := c.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data := make([]byte, c.Size())
	_, err = io.ReadFull(r, data)
	return data, err
}

// Data is a test's input and answer, in memory.
type Data struct{ Input, Answer []byte }

// Load reads the test's data.
func (t Test) Load(ctx context.Context) (data Data, err error) {
	if data.Input, err = ReadAll(ctx, t.Input); err == nil {
		data.Answer, err = ReadAll(ctx, t.Answer)
	}
	return data, err
}

// With returns the test with other data.
func (t Test) With(data Data) Test {
	t.Input, t.Answer = InMemory(func() []byte { return data.Input }), InMemory(func() []byte { return data.Answer })
	return t
}

// Allowed returns the tests, and if public is set, only those that are not secret.
// The result is never nil, which as a Tester's Tests would stand for all of the problem's.
func Allowed(tests []Test, public bool) []Test {
	return slices.DeleteFunc(append([]Test{}, tests...), func(test Test) bool { return public && test.Secret })
}

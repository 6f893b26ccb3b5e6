// Package errs gives an error a kind. A use case returns errors of these few
// kinds, and the pages, the API and the commands each answer them in one place.
package errs

import (
	"errors"
	"fmt"
)

// A Kind is what a caller needs to know of an error to answer it: the web layer
// turns it into a status, and commands into an exit status.
type Kind int

// The kinds. The message of any but Internal is meant for the person who asked.
const (
	Internal Kind = iota
	Invalid
	NotFound
	TooLarge
	Unauthenticated
	Forbidden
	Conflict
	Busy        // try again soon
	Full        // the disk
	Unavailable // the server is overloaded, through no fault of whoever asked
)

type kindError struct {
	kind Kind
	error
}

func (e kindError) Unwrap() error { return e.error }

// Errorf returns an error of a kind.
func Errorf(kind Kind, format string, args ...any) error {
	return kindError{kind, fmt.Errorf(format, args...)}
}

// Wrap gives an error a kind, and keeps its message. It returns nil for nil.
func Wrap(kind Kind, err error) error {
	if err == nil {
		return nil
	}
	return kindError{kind, err}
}

// KindOf returns an error's kind.
func KindOf(err error) Kind {
	e, _ := errors.AsType[kindError](err)
	return e.kind
}

// ErrNotFound says that something is not there, without naming it.
var ErrNotFound = Errorf(NotFound, "not found")

// Missing names what was looked for, if err is [ErrNotFound]. It returns any
// other err unchanged.
func Missing(err error, format string, args ...any) error {
	if errors.Is(err, ErrNotFound) {
		return Errorf(NotFound, format, args...)
	}
	return err
}

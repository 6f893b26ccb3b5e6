package archive

import (
	"errors"
	"fmt"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/store"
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
	Busy // try again soon
	Full // the disk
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

// KindOf returns an error's kind.
func KindOf(err error) Kind {
	if e, ok := errors.AsType[kindError](err); ok {
		return e.kind
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return NotFound
	case errors.Is(err, store.ErrKeyReused):
		return Conflict
	case errors.Is(err, store.ErrFull):
		return Full
	case errors.Is(err, intake.ErrTooLarge):
		return TooLarge
	}
	return Internal
}

// missing names what was looked for, if err says that it is not there.
func missing(err error, format string, args ...any) error {
	if errors.Is(err, store.ErrNotFound) {
		return Errorf(NotFound, format, args...)
	}
	return err
}

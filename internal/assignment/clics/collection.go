package clics

import (
	"crypto/sha256"
	"fmt"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// A collection holds the objects of one type. Each id gets a number when it is first
// named, which may be before its object comes.
type collection[T any] struct {
	name    string
	limit   int
	numbers map[key]int32
	objects []T
	present []bool
}

// A key is the hash of an id. Ids are most of what a large feed leaves in memory, and
// this is less than half the size of a short string, with nothing for the collector to follow.
type key [12]byte

func (v id) key() key {
	sum := sha256.Sum256([]byte(v))
	return key(sum[:])
}

func newCollection[T any](name string, limit int) *collection[T] {
	return &collection[T]{name: name, limit: limit, numbers: map[key]int32{}}
}

func (c *collection[T]) find(of id) (n int32, known bool) {
	n, known = c.numbers[of.key()]
	return n, known
}

// number is find, but gives a new id the next number.
func (c *collection[T]) number(of id) (int32, error) {
	n, known := c.find(of)
	switch {
	case known:
		return n, nil
	case len(of) > maxID:
		return 0, fmt.Errorf("an id is longer than %d bytes", maxID)
	case len(c.objects) == c.limit:
		return 0, errs.Errorf(errs.TooLarge, "the contest is past the limit of %d %s", c.limit, c.name)
	}
	n = int32(len(c.objects))
	c.numbers[of.key()] = n
	c.objects, c.present = append(c.objects, *new(T)), append(c.present, false)
	return n, nil
}

// forgetIDs frees the ids' memory, once objects are needed only by their numbers.
func (c *collection[T]) forgetIDs() { c.numbers = nil }

func (c *collection[T]) put(of id, value T) error {
	n, err := c.number(of)
	if err == nil {
		c.objects[n], c.present[n] = value, true
	}
	return err
}

// get returns the object with an id, or the zero one.
func (c *collection[T]) get(of id) (value T) {
	if n, known := c.find(of); known && c.present[n] {
		return c.objects[n]
	}
	return value
}

// remove deletes one object or, for the empty id, all.
func (c *collection[T]) remove(of id) {
	if of == "" {
		clear(c.present)
	} else if n, known := c.find(of); known {
		c.present[n] = false
	}
}

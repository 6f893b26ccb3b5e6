package problem

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
)

// Encode gives the problem as it is stored. Stored problems keep their digests
// only if no field changes its JSON name or its place, and if a new field is
// left out where it says nothing new.
func (p *Problem) Encode() []byte {
	data, _ := json.Marshal(p) // plain data always encodes
	return data
}

// Decode reads a problem that any version has stored.
func Decode(data []byte) (*Problem, error) {
	p := new(Problem)
	err := json.Unmarshal(data, p)
	return p, err
}

// Digest identifies what the problem holds. It does not depend on stray
// files, nor on where the problem was found.
func (p *Problem) Digest() string {
	same := *p
	same.Slug, same.Contest, same.Notes = "", "", nil
	// Any other time shows by itself that it was given.
	same.Limits.TimeGiven = p.Limits.TimeGiven && p.Limits.Time == DefaultTimeLimit
	return Hash(append(same.Encode(), '\n'))
}

// Hash gives the Hash of a [File] with these contents.
func Hash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

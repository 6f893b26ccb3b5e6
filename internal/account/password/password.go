// Package password hashes and checks passwords with Argon2id.
//
// A hash takes 19 MiB while it runs, so a process runs one at a time: a class
// that signs in together queues, and the server's memory stays level.
package password

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// A recipe is all that goes into a hash besides the password. It is stored with
// the hash, so that later versions can raise the cost.
type recipe struct {
	memory, passes uint32 // memory is in KiB
	threads        uint8
	salt           []byte
}

const (
	header    = "$argon2id$v=19$m=%d,t=%d,p=%d$"
	keyLength = 32
)

var (
	errDamaged = errors.New("the stored password is damaged: set a new one")
	turn       = make(chan struct{}, 1)
)

// newRecipe has the cost that OWASP recommends.
func newRecipe() recipe {
	r := recipe{memory: 19 << 10, passes: 2, threads: 1, salt: make([]byte, 16)}
	rand.Read(r.salt)
	return r
}

// Hash returns what to store of a password, in the PHC string format.
func Hash(ctx context.Context, password string) (string, error) {
	r := newRecipe()
	key, err := r.derive(ctx, password)
	if err != nil {
		return "", err
	}
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(header+"%s$%s", r.memory, r.passes, r.threads, encode(r.salt), encode(key)), nil
}

// Matches reports whether a hash is a password's. An empty hash matches nothing
// and takes as long as any other, so the time does not tell who has an account.
func Matches(ctx context.Context, hash, password string) (bool, error) {
	r, want, err := parse(hash)
	if err != nil {
		return false, err
	}
	key, err := r.derive(ctx, password)
	return err == nil && subtle.ConstantTimeCompare(key, want) == 1, err
}

func parse(hash string) (r recipe, key []byte, err error) {
	if hash == "" {
		return newRecipe(), nil, nil
	}
	var rest string
	_, err = fmt.Sscanf(hash, header+"%s", &r.memory, &r.passes, &r.threads, &rest)
	saltText, keyText, _ := strings.Cut(rest, "$")
	salt, saltErr := base64.RawStdEncoding.DecodeString(saltText)
	key, keyErr := base64.RawStdEncoding.DecodeString(keyText)
	if errors.Join(err, saltErr, keyErr) != nil || len(key) != keyLength || r.passes == 0 || r.threads == 0 {
		return r, nil, errDamaged
	}
	r.salt = salt
	return r, key, nil
}

func (r recipe) derive(ctx context.Context, password string) ([]byte, error) {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer runtime.GC() // so that the next hash takes this one's memory, not more
	// Keyboards differ in how they spell an accented or a full-width letter.
	return argon2.IDKey(norm.NFKC.Bytes([]byte(password)), r.salt, r.passes, r.memory, r.threads, keyLength), nil
}

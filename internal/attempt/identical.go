package attempt

import (
	"context"
	"crypto/sha256"
	"regexp"
	"strings"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// A literal is matched first, so that what looks like a comment inside it stays.
const literal = `(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`[^`]*`"

var (
	hashComments  = regexp.MustCompile(`(` + literal + `)|#.*`)
	slashComments = regexp.MustCompile(`(` + literal + `)|//.*|(?s:/\*.*?\*/)`)
)

// fingerprint hashes a source without its comments and its spacing.
func fingerprint(language string, source []byte) []byte {
	comments := slashComments
	if strings.HasPrefix(language, "Python") {
		comments = hashComments
	}
	code := comments.ReplaceAllString(Text(source), "$1")
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(code), "")))
	return sum[:]
}

// Identical returns, to an admin, the first few other people's attempts that have the
// same source as this one but for spacing and comments.
func (as *Attempts) Identical(ctx context.Context, by account.Actor, a attemptdb.Attempt) ([]attemptdb.Attempt, error) {
	const most = 20
	if !by.Admin || a.IdenticalTo == 0 {
		return nil, nil
	}
	return as.stored.Identical(ctx, a, most)
}

// FillFingerprints lets the attempts that an earlier release stored be found identical.
func (as *Attempts) FillFingerprints(ctx context.Context) error {
	const batch = 200
	for {
		list, err := as.stored.WithoutFingerprint(ctx, batch)
		if err != nil || len(list) == 0 {
			return err
		}
		fingerprints := map[int64][]byte{}
		for _, a := range list {
			source, err := as.stored.Source(ctx, a)
			if err != nil {
				return err
			}
			fingerprints[a.ID] = fingerprint(a.Language, source)
		}
		if err := as.stored.SetFingerprints(ctx, fingerprints); err != nil {
			return err
		}
	}
}

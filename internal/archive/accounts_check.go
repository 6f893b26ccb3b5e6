package archive

import (
	"context"
	"crypto/sha256"
	"errors"
	"sync"
	"time"

	"github.com/contestarchive/contest-archive/store"
)

// A glance is what was lately read of the accounts, which spares nearly every
// request a query. A change in this process drops it at once, and one in another
// process shows when it grows old. A reader takes the glance before it queries,
// so an answer from before a change can only land in a glance already dropped.
type glance struct {
	taken       time.Time
	anyUser     bool
	credentials sync.Map // secretHash → Credential
}

const (
	glanceLife = 250 * time.Millisecond
	// touchEvery is how stale a credential's time of last use may be.
	touchEvery = time.Hour
)

type secretHash = [sha256.Size]byte

// hashSecret needs no salt or slowness: a secret is 130 random bits.
func hashSecret(secret string) []byte {
	hash := sha256.Sum256([]byte(secret))
	return hash[:]
}

// forget replaces the glance with one that is already old.
func (a *Accounts) forget() { a.recent.Store(&glance{}) }

func (a *Accounts) glance(ctx context.Context) (*glance, error) {
	last := a.recent.Load()
	if last != nil && time.Since(last.taken) < glanceLife {
		return last, nil
	}
	next := &glance{taken: time.Now(), anyUser: last != nil && last.anyUser}
	if !next.anyUser { // accounts are never deleted
		var err error
		if next.anyUser, err = a.db.HasUsers(ctx); err != nil {
			return nil, err
		}
	}
	a.recent.CompareAndSwap(last, next)
	return next, nil
}

// Exist reports whether the archive has any account, even a disabled one.
func (a *Accounts) Exist(ctx context.Context) (bool, error) {
	g, err := a.glance(ctx)
	return err == nil && g.anyUser, err
}

// Check returns the credential of a kind that has a secret, while it is good.
func (a *Accounts) Check(ctx context.Context, kind CredentialKind, secret string) (Credential, error) {
	c, err := a.credential(ctx, secretHash(hashSecret(secret)))
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return Credential{}, err
	case err != nil || c.Kind != kind:
		return Credential{}, Errorf(Unauthenticated, "this %s is unknown here, or was revoked", kind)
	case !a.now().Before(c.ExpiresAt):
		return Credential{}, Errorf(Unauthenticated, "this %s expired on %s", kind, c.ExpiresAt.Format(time.DateOnly))
	}
	return c, nil
}

func (a *Accounts) credential(ctx context.Context, hash secretHash) (Credential, error) {
	g, err := a.glance(ctx)
	if err != nil {
		return Credential{}, err
	}
	if c, ok := g.credentials.Load(hash); ok {
		return c.(Credential), nil
	}
	c, err := a.db.Credential(ctx, hash[:])
	if err != nil {
		return c, err
	}
	_, raced := g.credentials.LoadOrStore(hash, c)
	if now := a.now(); !raced && now.Sub(c.UsedAt) > touchEvery && now.Before(c.ExpiresAt) {
		// A read must neither wait for the writer nor fail on a full disk.
		go func() { _ = a.db.TouchCredential(context.WithoutCancel(ctx), c.ID) }()
	}
	return c, nil
}

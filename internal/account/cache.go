package account

import (
	"context"
	"crypto/sha256"
	"errors"
	"sync"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/accountdb"
)

// A cache holds what was lately read of the accounts, which spares nearly every
// request a query. A change in this process drops it at once; a change in another
// process shows once it expires. A reader gets the cache before it queries, so a
// row read before a change can only go into a cache that is already dropped.
type cache struct {
	started     time.Time
	anyUser     bool
	credentials sync.Map // secretHash → accountdb.Credential
}

const (
	cacheLife = 250 * time.Millisecond
	// touchEvery is how stale a credential's time of last use may be.
	touchEvery = time.Hour
)

type secretHash = [sha256.Size]byte

// hashSecret needs no salt or slowness: a secret is 130 random bits.
func hashSecret(secret string) []byte {
	hash := sha256.Sum256([]byte(secret))
	return hash[:]
}

// dropCache replaces the cache with one that has expired.
func (a *Accounts) dropCache() { a.recent.Store(&cache{}) }

func (a *Accounts) cache(ctx context.Context) (*cache, error) {
	last := a.recent.Load()
	if last != nil && time.Since(last.started) < cacheLife {
		return last, nil
	}
	next := &cache{started: time.Now(), anyUser: last != nil && last.anyUser}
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
	current, err := a.cache(ctx)
	return err == nil && current.anyUser, err
}

// Check returns the credential of a kind that has a secret, while it is good.
func (a *Accounts) Check(ctx context.Context, kind accountdb.CredentialKind, secret string) (accountdb.Credential, error) {
	c, err := a.credential(ctx, secretHash(hashSecret(secret)))
	switch {
	case err != nil && !errors.Is(err, errs.ErrNotFound):
		return accountdb.Credential{}, err
	case err != nil || c.Kind != kind:
		return accountdb.Credential{}, errs.Errorf(errs.Unauthenticated, "this %s is unknown here, or was revoked", kind)
	case !a.now().Before(c.ExpiresAt):
		return accountdb.Credential{}, errs.Errorf(errs.Unauthenticated, "this %s expired on %s", kind, c.ExpiresAt.Format(time.DateOnly))
	}
	return c, nil
}

func (a *Accounts) credential(ctx context.Context, hash secretHash) (accountdb.Credential, error) {
	current, err := a.cache(ctx)
	if err != nil {
		return accountdb.Credential{}, err
	}
	if c, ok := current.credentials.Load(hash); ok {
		return c.(accountdb.Credential), nil
	}
	c, err := a.db.Credential(ctx, hash[:])
	if err != nil {
		return c, err
	}
	_, raced := current.credentials.LoadOrStore(hash, c)
	if now := a.now(); !raced && now.Sub(c.UsedAt) > touchEvery && now.Before(c.ExpiresAt) {
		// A read must neither wait for the writer nor fail on a full disk.
		go func() { _ = a.db.TouchCredential(context.WithoutCancel(ctx), c.ID) }()
	}
	return c, nil
}

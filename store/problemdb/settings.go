package problemdb

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Settings are what an admin has set for a problem, built-in or packaged. They outlive its versions.
type Settings struct {
	// TestsOpen lets everyone see the secret tests, for practice.
	TestsOpen bool
	// Editorial is Markdown, and EditorialHTML its sanitised form.
	Editorial, EditorialHTML string
}

// Settings returns a problem's settings.
func (ps *Problems) Settings(ctx context.Context, slug string) (s Settings, err error) {
	err = ps.db.Get(ctx, `SELECT tests_open, editorial, editorial_html FROM problem_settings WHERE problem = ?`,
		[]any{slug}, &s.TestsOpen, &s.Editorial, &s.EditorialHTML)
	if errors.Is(err, errs.ErrNotFound) {
		return s, nil
	}
	return s, err
}

// SetTestsOpen opens a problem's tests, or closes them.
func (ps *Problems) SetTestsOpen(ctx context.Context, slug string, open bool) error {
	return ps.db.Write(ctx, func(tx *sqlite.Tx) error {
		return tx.Exec(`INSERT INTO problem_settings (problem, tests_open) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET tests_open = ?2`, slug, open)
	})
}

// EditorialDigest names an editorial's text, so that a form can say which one it replaces.
func EditorialDigest(markdown string) string {
	if markdown == "" {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(markdown)))
}

// SetEditorial replaces the editorial that has a digest. It refuses to replace another.
func (ps *Problems) SetEditorial(ctx context.Context, slug, replaces, markdown, html string) error {
	return ps.db.Write(ctx, func(tx *sqlite.Tx) error {
		var stored string
		if err := tx.Get(`SELECT coalesce((SELECT editorial FROM problem_settings WHERE problem = ?), '')`, []any{slug}, &stored); err != nil {
			return err
		}
		if stored != markdown && EditorialDigest(stored) != replaces {
			return errs.Errorf(errs.Conflict, "the editorial was changed after this form was opened, so nothing was saved: save again to replace the newer one")
		}
		return tx.Exec(`INSERT INTO problem_settings (problem, editorial, editorial_html) VALUES (?1, ?2, ?3)
			ON CONFLICT DO UPDATE SET editorial = ?2, editorial_html = ?3`, slug, markdown, html)
	})
}

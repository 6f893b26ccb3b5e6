package problemdb

import (
	"context"
	"errors"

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

// SetEditorial replaces a problem's editorial.
func (ps *Problems) SetEditorial(ctx context.Context, slug, markdown, html string) error {
	return ps.db.Write(ctx, func(tx *sqlite.Tx) error {
		return tx.Exec(`INSERT INTO problem_settings (problem, editorial, editorial_html) VALUES (?1, ?2, ?3)
			ON CONFLICT DO UPDATE SET editorial = ?2, editorial_html = ?3`, slug, markdown, html)
	})
}

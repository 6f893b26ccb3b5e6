package catalog

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// AddOptions steer [Catalog.Add].
type AddOptions struct {
	// TimeLimit is for the packages that state none. If it is zero, a problem
	// keeps the limit that it has, and a new one gets problem.DefaultTimeLimit.
	TimeLimit time.Duration
	// Prefix goes before each slug, to tell apart problems with the same name.
	Prefix string
	// Hidden hides the problems that are new.
	Hidden bool
	// Progress, if set, is told how many of the packages are done.
	Progress func(done, total int)
}

const (
	maxSlug      = 100
	maxTimeLimit = 10 * time.Minute
)

// ParseTimeLimit reads a time limit as people type it: "2", "1.5 s" or "500ms".
// An empty text gives zero.
func ParseTimeLimit(text string) (time.Duration, error) {
	compact := strings.Join(strings.Fields(text), "")
	if compact == "" {
		return 0, nil
	}
	limit, err := time.ParseDuration(compact)
	if err != nil {
		limit, err = time.ParseDuration(compact + "s")
	}
	if err != nil || limit < time.Millisecond || limit > maxTimeLimit {
		return 0, errs.Errorf(errs.Invalid, "the time limit must be a number of seconds up to %.0f, such as 2 or 1.5, not %q", maxTimeLimit.Seconds(), text)
	}
	return limit.Round(time.Millisecond), nil
}

// Add stores the packages in some sources, and runs none of their code. A
// package that cannot be used is refused, with its reason in the outcome.
// The others all appear in one transaction: after an error, none has.
func (c *Catalog) Add(ctx context.Context, by account.Actor, options AddOptions, sources ...*load.Source) ([]problemdb.Outcome, error) {
	if !by.Admin {
		return nil, errs.Errorf(errs.Forbidden, "only an admin can add a problem")
	}
	files, err := c.stored.Begin(ctx)
	if err != nil {
		return nil, err
	}
	defer files.Close(ctx)
	a := &adder{Catalog: c, options: options, converters: c.tools(), paths: make(map[string]string), files: files}

	total := 0
	for _, source := range sources {
		total += len(source.Folders)
	}
	var changes []problemdb.Change
	for _, source := range sources {
		for _, folder := range source.Folders {
			if options.Progress != nil {
				options.Progress(len(changes), total)
			}
			change, err := a.prepare(ctx, source, folder)
			if err != nil {
				return nil, err
			}
			changes = append(changes, change)
		}
	}

	outcomes, err := files.Commit(ctx, changes)
	if err != nil {
		return nil, err
	}
	for i, o := range outcomes {
		if options.Hidden && !o.Problem.Hidden && o.Status != problemdb.Refused {
			const warning = "It was there before, and is still shown. Hide it on its page, or with 'archive problem hide'."
			outcomes[i].Notes, outcomes[i].Warnings = append(slices.Clip(o.Notes), warning), append(slices.Clip(o.Warnings), warning)
		}
	}
	return outcomes, nil
}

package attempt

import (
	"context"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// MaxSource is the most bytes that a source may have. A problem may allow fewer.
const MaxSource = 256 << 10

var errOff = errs.Errorf(errs.Forbidden, "this server runs no programs: use archive test on your own machine, or ask its admin to start it with --run-programs")

// Send stores an attempt, and queues it. If it repeats an earlier one, by
// Upload.Key or Upload.UnlessRepeated, it returns that one.
func (as *Attempts) Send(ctx context.Context, by account.Actor, u attemptdb.Upload) (a attemptdb.Attempt, repeated bool, err error) {
	if u.Problem == "" {
		return a, false, errs.Errorf(errs.Invalid, "name the problem that the program is for")
	}
	judging := as.judging.Load()
	if judging == nil {
		return a, false, errOff
	}
	if !mayRead(by, by.ID) {
		return a, false, errs.Errorf(errs.Unauthenticated, "sign in to send a program")
	}
	problem, err := as.catalog.Find(ctx, by, u.Problem)
	if err != nil {
		return a, false, err
	}
	if err := checkSource(u.Source, problem.Title, sourceLimit(problem)); err != nil {
		return a, false, err
	}
	u.Problem = problem.Slug
	if u.Name, u.Language, err = chooseLanguage(judging.Languages, u); err != nil {
		return a, false, err
	}
	id, repeated, err := as.stored.Add(ctx, by.ID, u, fingerprint(u.Language, u.Source))
	if err != nil {
		return a, false, err
	}
	as.verdicts.Wake()
	as.giveWay(ctx, judging)
	a, err = as.Find(ctx, by, id)
	return a, repeated, err
}

// sourceLimit returns the most bytes that a source for a problem may have.
func sourceLimit(problem problemdb.Problem) int64 {
	if problem.CodeLimit > 0 {
		return min(problem.CodeLimit, MaxSource)
	}
	return MaxSource
}

func checkSource(source []byte, limitedBy string, limit int64) error {
	switch {
	case isBlank(source):
		return errs.Errorf(errs.Invalid, "the source is empty: paste a program, or choose its file")
	case int64(len(source)) > limit:
		return errs.Errorf(errs.TooLarge, "the source has %s bytes, and %s allows %s",
			humanize.Comma(int64(len(source))), limitedBy, humanize.Comma(limit))
	case strings.ContainsRune(Text(source), 0):
		return errs.Errorf(errs.Invalid, "this is not a source file: send the program's text, not a built program, a document or a zip")
	}
	return nil
}

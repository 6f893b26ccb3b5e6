package attempt

import (
	"context"
	"strings"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

const (
	commentLength = 4000 // in characters
	maxComments   = 200  // of one attempt
)

// Comments returns an attempt's comments, oldest first.
func (as *Attempts) Comments(ctx context.Context, by account.Actor, id int64) ([]attemptdb.Comment, error) {
	a, err := as.Find(ctx, by, id)
	if err != nil {
		return nil, err
	}
	return as.stored.Comments(ctx, a)
}

// Comment adds a comment to an attempt, and returns its id. The same words by
// the same person twice in a row are stored once.
func (as *Attempts) Comment(ctx context.Context, by account.Actor, id int64, entered string) (commentID int64, err error) {
	a, err := as.Find(ctx, by, id)
	if err != nil {
		return 0, err
	}
	text, err := typed.CheckLength("comment", strings.TrimSpace(typed.Text(entered)), commentLength)
	switch {
	case err != nil:
		return 0, err
	case text == "":
		return 0, errs.Errorf(errs.Invalid, "the comment is empty")
	case a.Comments >= maxComments:
		return 0, errs.Errorf(errs.Conflict, "an attempt can have at most %d comments", maxComments)
	}
	return as.stored.AddComment(ctx, a, by.ID, text)
}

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

// Unread returns the ids of the attempts with a comment that the actor has not seen, newest first.
func (as *Attempts) Unread(ctx context.Context, by account.Actor) ([]int64, error) {
	if by.ID == 0 {
		return nil, nil
	}
	return as.stored.Unread(ctx, by.ID, by.Admin)
}

// Comments returns an attempt's comments, oldest first. The actor has then seen them.
func (as *Attempts) Comments(ctx context.Context, by account.Actor, id int64) ([]attemptdb.Comment, error) {
	a, err := as.Find(ctx, by, id)
	if err != nil {
		return nil, err
	}
	if a.Unread { // before the comments are read, so that none is missed
		_ = as.stored.MarkRead(ctx, by.ID, id) // on a full disk they can still be read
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

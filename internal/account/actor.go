package account

import (
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// An Actor is whoever asks for a change. The zero Actor may change nothing that
// belongs to someone.
type Actor struct {
	ID    int64 // of the account; 0 where there are no accounts
	Name  string
	Admin bool

	stranger bool
}

// Keeper acts for someone with the database file, and for whoever is at the
// machine of an archive that has no accounts.
var Keeper = Actor{Admin: true}

// Stranger acts for everyone in an archive that is open to the network and has
// no accounts. Strangers share all the work, but may do nothing that cannot be
// undone.
var Stranger = Actor{stranger: true}

// MayLabel reports whether the actor may hide or tag a submission.
func (by Actor) MayLabel(s submissiondb.Submission) bool {
	return by.Admin || by.stranger || by.ID != 0 && by.ID == s.OwnerID
}

// WorkName returns the name that an actor's work goes under: an account's own, or
// else the one that was typed.
func WorkName(by Actor, entered string) (string, error) {
	if by.ID != 0 {
		return by.Name, nil
	}
	return typed.Line("name", entered, typed.MaxPerson)
}

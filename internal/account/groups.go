package account

import (
	"cmp"
	"context"
	"errors"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/accountdb"
)

// Groups returns every group, by name.
func (a *Accounts) Groups(ctx context.Context, by Actor) ([]accountdb.Group, error) {
	if err := requireAdmin(by); err != nil {
		return nil, err
	}
	return a.db.Groups(ctx)
}

// AddGroup returns the id of the group with a name, and makes it if there is none.
func (a *Accounts) AddGroup(ctx context.Context, by Actor, name string) (int64, error) {
	name, err := typed.Line("group's name", name, typed.MaxName)
	if err == nil && name == "" {
		err = errs.Errorf(errs.Invalid, "a group needs a name")
	}
	if err := cmp.Or(requireAdmin(by), err); err != nil {
		return 0, err
	}
	return a.db.AddGroup(ctx, name)
}

// ChangeGroup renames a group, or changes who is in it, and so who is in its assignments.
func (a *Accounts) ChangeGroup(ctx context.Context, by Actor, id int64, c accountdb.GroupChange) (err error) {
	c.Name, err = typed.Line("group's name", c.Name, typed.MaxName)
	if err := cmp.Or(requireAdmin(by), err); err != nil {
		return err
	}
	if err = a.db.ChangeGroup(ctx, id, c); errors.Is(err, accountdb.ErrNameTaken) {
		return errs.Errorf(errs.Conflict, "there is already a group named %s", c.Name)
	}
	return errs.Missing(err, "there is no group %d", id)
}

// EraseGroup erases a group, if it is still there. One that has assignments is refused,
// since its people's grades would go with it.
func (a *Accounts) EraseGroup(ctx context.Context, by Actor, id int64) error {
	if err := requireAdmin(by); err != nil {
		return err
	}
	usedBy, err := a.db.EraseGroup(ctx, id)
	if len(usedBy) > 0 {
		return errs.Errorf(errs.Conflict, "the group is still in %s: take it out there first", english.WordSeries(usedBy, "and"))
	}
	return err
}

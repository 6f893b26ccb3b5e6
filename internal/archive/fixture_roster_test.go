package archive

import (
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
)

// fillRoster returns the ids of the groups that it makes.
func fillRoster(t *testing.T, f *Archive, coach account.Actor) []int64 {
	must(f.Accounts.Import(t.Context(), coach, []byte("Name,Student number,Email\nZoë Ng,007,zoe@example.org\n"), "Lab 1", account.LinkDays))
	return []int64{must(f.Accounts.AddGroup(t.Context(), coach, "Lab 1"))}
}

func describeRoster(t *testing.T, f *Archive, say func(string, ...any)) {
	for _, p := range must(f.Accounts.People(t.Context(), account.Keeper)) {
		if p.FullName != "" {
			say("%q is %q, number %q, email %q, with a password %t", p.Name, p.FullName, p.Number, p.Email, p.HasPassword)
		}
	}
	for _, g := range must(f.Accounts.Groups(t.Context(), account.Keeper)) {
		say("group %q of %d", g.Name, g.Members)
	}
}

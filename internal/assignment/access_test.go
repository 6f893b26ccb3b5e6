package assignment_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

var (
	admin = account.Keeper
	slugs = []string{"a", "b", "c"}
)

func must[T any](value T, err error) T {
	mustDo(err)
	return value
}

func mustDo(err error) {
	if err != nil {
		panic(err)
	}
}

// A model is a plain account of a course, with people 1 to 3, groups 1 and 2, and 0
// for someone who is signed out.
type model struct {
	now         time.Time
	hidden      map[string]bool
	groups      map[[2]int64]bool      // by group and person
	extensions  map[[2]int64]time.Time // by assignment and person
	assignments []assignmentdb.Draft
}

func (m *model) isIn(d assignmentdb.Draft, person int64) bool {
	return slices.Contains(d.People, person) || slices.ContainsFunc(d.Groups, func(g int64) bool { return m.groups[[2]int64{g, person}] })
}

// access says whether a person sees a problem, and from when they are late and are told why it failed.
func (m *model) access(person int64, slug string) (sees bool, late, explained time.Time) {
	public, own := !m.hidden[slug], false
	for _, d := range m.assignments {
		if !slices.ContainsFunc(d.Problems, func(p assignmentdb.Problem) bool { return p.Slug == slug }) {
			continue
		}
		if d.Opens.After(m.now) {
			public = public && !d.HideProblems
			continue
		}
		end := d.Due.Add(time.Minute)
		if m.isIn(d, person) {
			end = later(end, m.extensions[[2]int64{d.ID, person}].Add(time.Minute))
			own, late = true, later(late, end)
		}
		if d.HoldExplanations {
			explained = later(explained, end)
		}
	}
	return public || own, late, explained
}

func later(a, b time.Time) time.Time { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }

// act does one random thing to both the archive and the model, and says what.
func (m *model) act(t *testing.T, a *archive.Archive, r *rand.Rand) string {
	ctx, coin := t.Context(), func() bool { return r.IntN(2) == 0 }
	hours := func(from, to int) time.Duration { return time.Duration(from+r.IntN(to-from+1)) * time.Hour }
	person, group, slug, i := 1+r.Int64N(3), 1+r.Int64N(2), slugs[r.IntN(3)], r.IntN(4)
	switch action := r.IntN(8); {
	case action == 0:
		m.now = m.now.Add(hours(1, 3))
		return "wait"
	case action == 1:
		m.hidden[slug] = coin()
		must(a.Catalog.SetHidden(ctx, admin, slug, m.hidden[slug]))
		return "switch " + slug
	case action == 2:
		change := accountdb.GroupChange{Leave: []int64{person}}
		if m.groups[[2]int64{group, person}] = coin(); m.groups[[2]int64{group, person}] {
			change = accountdb.GroupChange{Join: change.Leave}
		}
		mustDo(a.Accounts.ChangeGroup(ctx, admin, group, change))
		return fmt.Sprint("change group ", group, change)
	case action == 3 && i < len(m.assignments):
		mustDo(a.Assignments.Erase(ctx, admin, m.assignments[i].ID))
		m.assignments = slices.Delete(m.assignments, i, i+1)
		return "erase"
	case action <= 5 && i < len(m.assignments) && m.isIn(m.assignments[i], person):
		d := m.assignments[i]
		due := []time.Time{{}, d.Due.Add(hours(1, 4))}[min(r.IntN(4), 1)]
		m.extensions[[2]int64{d.ID, person}] = due
		mustDo(a.Assignments.Extend(ctx, admin, d.ID, person, due))
		return "extend"
	}
	d := assignmentdb.Draft{Problems: []assignmentdb.Problem{{Slug: slug}, {Slug: slugs[r.IntN(3)]}}, People: []int64{person}}
	d.Title, d.Opens, d.HideProblems, d.HoldExplanations = "Week", m.now.Add(hours(-4, 4)), coin(), coin()
	if d.Due = d.Opens.Add(hours(1, 4)); coin() {
		d.People, d.Groups = d.People[:r.IntN(2)], []int64{group}
	}
	if i < len(m.assignments) {
		d.ID = m.assignments[i].ID
		m.assignments = slices.Delete(m.assignments, i, i+1)
	}
	d.ID = must(a.Assignments.Save(ctx, admin, d))
	m.assignments = append(m.assignments, d)
	return fmt.Sprintf("save %+v", d)
}

func TestAccessMatchesAPlainModel(t *testing.T) {
	ctx := t.Context()
	m := &model{now: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC), hidden: map[string]bool{}, groups: map[[2]int64]bool{}, extensions: map[[2]int64]time.Time{}}
	a := must(archive.Open(ctx, filepath.Join(t.TempDir(), "course.db"), solvers.All(), archive.Options{Now: func() time.Time { return m.now }}))
	defer a.Close()
	must(a.Accounts.Import(ctx, admin, []byte("Name\nAna\nBen\nCy\n"), "", 1))
	must(a.Accounts.AddGroup(ctx, admin, "One"))
	must(a.Accounts.AddGroup(ctx, admin, "Two"))
	for _, slug := range slugs {
		source := must(load.Open(icpctest.Sum().Dir(t, slug)))
		must(a.Catalog.Add(ctx, admin, catalog.AddOptions{}, source))
		source.Close()
	}

	r := rand.New(rand.NewPCG(1, 2))
	for step := range 300 {
		action := m.act(t, a, r)
		for person := range int64(4) {
			by := account.Actor{ID: person}
			listed := must(a.Catalog.List(ctx, by, problemdb.Query{})).Rows
			for _, slug := range slugs {
				sees, late, explained := m.access(person, slug)
				_, err := a.Catalog.Find(ctx, by, slug)
				got := fmt.Sprint(err == nil, slices.ContainsFunc(listed, func(p problemdb.Problem) bool { return p.Slug == slug }),
					must(a.Catalog.Find(ctx, admin, slug)).Hidden, must(a.Assignments.DueFor(ctx, by, slug)), must(a.Assignments.HeldUntil(ctx, by, slug)))
				if want := fmt.Sprint(sees, sees, m.hidden[slug], late, explained); got != want {
					t.Fatalf("after step %d (%s), person %d at %s:\n got %s\nwant %s", step, action, person, slug, got, want)
				}
			}
			for _, d := range m.assignments {
				table, err := a.Assignments.Table(ctx, by, d.ID)
				if in := m.isIn(d, person); (err == nil) != in || in && (len(table.Rows) != 1 || (len(table.Problems) == 0) != d.Opens.After(m.now)) {
					t.Fatalf("after step %d (%s), person %d gets %+v, %v", step, action, person, table, err)
				}
			}
		}
	}
}

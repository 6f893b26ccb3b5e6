package catalog

import (
	"testing"

	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

func TestList(t *testing.T) {
	f := newFixture(t)
	for slug, config := range map[string]string{
		"z":     "name: Översättning\nsource: Cup 2014\nauthor: The jury",
		"y":     "name: Zebra 100%\nsource: Cup 2014",
		"x":     "name: Apples\nsource: Open\nkeywords: greedy",
		"loose": "name: Alone",
		"later": "name: Later\nsource: Next Cup\nembargo_until: 2999-01-01",
	} {
		f.add(slug, icpctest.Sum().With(files{"problem.yaml": config}), AddOptions{})
	}
	for _, test := range []struct {
		query problemdb.Query
		want  []string
	}{
		{problemdb.Query{Limit: 1}, []string{"floodit", "slitherlink", "z", "y", "x", "loose"}},
		{problemdb.Query{Contest: "Cup 2014", Limit: 1}, []string{"z", "y"}},
		{problemdb.Query{Search: " OVERSATT  jury 2014"}, []string{"z"}},
		{problemdb.Query{Search: "cup apples"}, nil},
		{problemdb.Query{Search: "%"}, []string{"y"}},
		{problemdb.Query{Search: "greedy"}, []string{"x"}},
		{problemdb.Query{Search: "flood"}, []string{"floodit"}},
		{problemdb.Query{Search: "later"}, nil},
	} {
		equal(t, test.query.Search+test.query.Contest, f.slugs(student, test.query), test.want)
	}
	equal(t, "for an admin", f.slugs(admin, problemdb.Query{Search: "later"}), []string{"later"})
	contests, err := f.Contests(t.Context(), student)
	check(t, err)
	equal(t, "contests", contests, []problemdb.Contest{{Name: "Cup 2014", Problems: 2}, {Name: "Open", Problems: 1}})
}

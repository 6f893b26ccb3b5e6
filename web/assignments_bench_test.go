package web_test

import (
	"database/sql"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/web"
)

// BenchmarkStandings opens the coach's page of an assignment of 12 problems.
func BenchmarkStandings(b *testing.B) { benchmarkClass(b, "/assignments/1", 1, 12) }

// BenchmarkGradebook opens the grades of 12 assignments of 4 problems each.
func BenchmarkGradebook(b *testing.B) { benchmarkClass(b, "/grades", 12, 4) }

func benchmarkClass(b *testing.B, page string, assignments, problemsEach int) {
	class := newLargeClass(b, assignments, problemsEach)
	for b.Loop() {
		class.open(b, page, class.token)
	}
}

// A largeClass is a group of 300 people, who have each sent three attempts at every
// problem, and solved two thirds of them.
type largeClass struct {
	archive *archive.Archive
	db      *sql.DB
	handler http.Handler
	token   string // the coach's
}

func newLargeClass(b *testing.B, assignments, problemsEach int) largeClass {
	check := func(err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	path := filepath.Join(b.TempDir(), "class.db")
	a, err := archive.Open(b.Context(), path, solvers.All(), archive.Options{})
	check(err)
	b.Cleanup(func() { check(a.Close()) })
	coach, err := a.Accounts.Add(b.Context(), account.Keeper, "coach", clubPassword, true)
	check(err)
	token, err := a.Accounts.NewToken(b.Context(), account.ActorOf(coach), "", 1)
	check(err)
	db, err := sql.Open("sqlite", path)
	check(err)
	b.Cleanup(func() { check(db.Close()) })
	_, err = db.Exec(fmt.Sprintf(`
		CREATE TEMP TABLE n AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300) SELECT i FROM n;
		INSERT INTO users (created_at, name, name_key, password, admin, disabled) SELECT 0, 'Student ' || i, 'student ' || i, '', 0, 0 FROM n;
		INSERT INTO problems (slug, hidden, version, title, contest, time_limit, memory_limit, code_limit, tests, sort_key, words)
		SELECT 'p' || i, 0, 1, 'Problem ' || i, '', 1, 1, 1, 1, i, '' FROM n WHERE i <= %[1]d * %[2]d;
		INSERT INTO user_groups VALUES (1, 'Class', 'class');
		INSERT INTO group_members SELECT 1, id FROM users WHERE NOT admin;
		INSERT INTO assignments (title, opens_at, due_at, hold_explanations, share_standings) SELECT 'Week ' || i, 0, 100, 0, 0 FROM n WHERE i <= %[1]d;
		INSERT INTO assignment_problems (assignment_id, position, problem) SELECT (id - 1) / %[2]d + 1, id, slug FROM problems;
		INSERT INTO assignment_groups SELECT id, 1 FROM assignments;
		INSERT INTO sources VALUES (1, x'00', x'00');
		INSERT INTO attempts (created_at, owner_id, problem, name, language, source_id, judgement, version, verdict, failed_test)
		SELECT i, u.id, p.slug, '', '', 1, 1, 1, iif(i = 3 AND (u.id + p.id) %% 3, 'accepted', 'wrong-answer'), 'secret/' || (u.id %% 5)
		FROM n, users u, problems p WHERE i <= 3 AND NOT u.admin`, assignments, problemsEach))
	check(err)
	return largeClass{a, db, web.New(a, web.Options{}), token}
}

func (c largeClass) open(b *testing.B, page, token string) {
	r, w := httptest.NewRequest(http.MethodGet, "http://localhost"+page, nil), httptest.NewRecorder()
	r.Header.Set("Authorization", "Bearer "+token)
	r.Header.Set("Accept-Encoding", "gzip")
	if c.handler.ServeHTTP(w, r); w.Code != 200 {
		b.Fatalf("%s: status %d", page, w.Code)
	}
}

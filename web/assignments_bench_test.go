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

// BenchmarkStandings opens the coach's page of 300 people by 12 problems, with
// three attempts in each cell and two thirds of them solved.
func BenchmarkStandings(b *testing.B) {
	check := func(err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	path := filepath.Join(b.TempDir(), "class.db")
	a, err := archive.Open(b.Context(), path, solvers.All(), archive.Options{})
	check(err)
	defer a.Close()
	coach, err := a.Accounts.Add(b.Context(), account.Keeper, "coach", clubPassword, true)
	check(err)
	token, err := a.Accounts.NewToken(b.Context(), account.ActorOf(coach), "", 1)
	check(err)
	db, err := sql.Open("sqlite", path)
	check(err)
	defer db.Close()
	_, err = db.Exec(`
		CREATE TEMP TABLE n AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300) SELECT i FROM n;
		INSERT INTO users (created_at, name, name_key, password, admin, disabled) SELECT 0, 'Student ' || i, 'student ' || i, '', 0, 0 FROM n;
		INSERT INTO problems (slug, hidden, version, title, contest, time_limit, memory_limit, code_limit, tests, sort_key, words)
		SELECT 'p' || i, 0, 1, 'Problem ' || i, '', 1, 1, 1, 1, i, '' FROM n WHERE i <= 12;
		INSERT INTO assignments VALUES (1, 'Week 1', 0, 100, 0, 0);
		INSERT INTO assignment_problems SELECT 1, id, slug FROM problems;
		INSERT INTO assignment_people SELECT 1, id, 0 FROM users WHERE NOT admin;
		INSERT INTO sources VALUES (1, x'00', x'00');
		INSERT INTO attempts (created_at, owner_id, problem, name, language, source_id, judgement, verdict, failed_test)
		SELECT i, u.id, p.slug, '', '', 1, 1, iif(i = 3 AND (u.id + p.id) % 3, 'accepted', 'wrong-answer'), 'secret/' || (u.id % 5)
		FROM n, users u, problems p WHERE i <= 3 AND NOT u.admin`)
	check(err)
	handler := web.New(a, web.Options{})
	for b.Loop() {
		r, w := httptest.NewRequest(http.MethodGet, "http://localhost/assignments/1", nil), httptest.NewRecorder()
		r.Header.Set("Authorization", "Bearer "+token)
		r.Header.Set("Accept-Encoding", "gzip")
		if handler.ServeHTTP(w, r); w.Code != 200 {
			check(fmt.Errorf("status %d", w.Code))
		}
	}
}

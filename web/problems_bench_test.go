package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/web"
)

// BenchmarkProblemList draws /problems with 5,000 problems from 500 contests.
func BenchmarkProblemList(b *testing.B) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	files := icpctest.Files{}
	for i := range 5000 {
		dir := fmt.Sprint("problem", i, "/")
		files[dir+"problem.yaml"] = fmt.Sprintf("name: The Problem Number %d\nsource: Regional Programming Contest %d\nauthor: The jury", i, i/10)
		files[dir+"data/secret/1.in"], files[dir+"data/secret/1.ans"] = "1\n", "1\n"
	}
	source, err := load.Open(files.ZipFile(b, "all.zip"))
	must(err)
	defer source.Close()
	a, err := archive.Open(b.Context(), filepath.Join(b.TempDir(), "archive.db"), solvers.All(), archive.Options{})
	must(err)
	defer a.Close()
	_, err = a.Catalog.Add(b.Context(), account.Keeper, catalog.AddOptions{}, source)
	must(err)
	deep, err := a.Catalog.List(b.Context(), account.Keeper, problemdb.Query{Search: "Contest 99", Limit: 120})
	must(err)

	handler := web.New(a, web.Options{})
	for _, page := range []struct{ name, query string }{
		{"first page", ""}, {"late page", "cursor=" + deep.Next}, {"one contest", "contest=Regional+Programming+Contest+250"},
		{"rare word", "q=4999"}, {"common words and no match", "q=the+problem+nowhere"},
	} {
		b.Run(page.name, func(b *testing.B) {
			for b.Loop() {
				reply := httptest.NewRecorder()
				handler.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "http://localhost/problems?"+page.query, nil))
				if reply.Code != http.StatusOK {
					b.Fatalf("status %d", reply.Code)
				}
			}
		})
	}
}

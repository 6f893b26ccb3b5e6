package sqlite

import (
	"cmp"
	"database/sql"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// costly matches the steps of a plan whose cost grows with a table.
var costly = regexp.MustCompile(`^SCAN |TEMP B-TREE|AUTOMATIC`)

// boundedSteps are those whose cost does not grow with the history after all.
var boundedSteps = []struct{ query, step, why string }{
	{"", "SCAN CONSTANT ROW", "it reads no table"},
	{"search MATCH", "SCAN search VIRTUAL TABLE INDEX 64:M1", "FTS5 finds the terms between two times, newest first"},
	{"search WHERE rowid = ?", "SCAN search VIRTUAL TABLE INDEX 0:=", "one row"},
	{"json_each(?)", "VIRTUAL TABLE", "it walks an argument"},
	{"FROM totals WHERE problem = ? AND kind = ?", "TEMP B-TREE FOR ORDER BY", "it sorts the totals of one kind"},
	{"judgements WHERE submission_id = ?", "TEMP B-TREE", "one submission's judgements"},
	{"result_id = ?", "TEMP B-TREE", "one result's cases"},
	{"GROUP BY board_id) AS used", "SCAN used", "one result's boards"},
	{"state = 'pending'", "INDEX analyses_pending", "the index holds only pending searches"},
	{"state = 'failed'", "INDEX analyses_failed", "the index holds only failed searches"},
	{"verdict = ''", "INDEX hunts_pending", "the index holds only pending hunts"},
	{"FROM hunts WHERE owner_id IN (?, ?)", "TEMP B-TREE", "it keeps one page of each owner's, from their index"},
	{"ORDER BY name_key", "SCAN users", "the admin's page lists every account"},
	{"ORDER BY i.id DESC", "SCAN i", "the admin's page lists every invitation"},
	{"DELETE FROM invitations", "SCAN invitations", "those that are used up or expired are not kept"},
}

// TestNoQueryScans explains every constant query under store, so a
// new one cannot be left out. No statistics are kept, so an empty archive has the
// plans of a full one. A query that scans on purpose says why in an SQL comment
// that starts with "-- scans:".
func TestNoQueryScans(t *testing.T) {
	db, queries := openNew(t), queriesInSource(t)
	if !slices.ContainsFunc(queries, contains("s.created_at BETWEEN ? AND ? ORDER BY")) || !slices.ContainsFunc(queries, contains("search MATCH")) || len(queries) < 50 {
		t.Fatalf("only %d queries were found", len(queries))
	}
	for _, query := range queries {
		steps, err := All(t.Context(), db.writer, scanStep, "EXPLAIN QUERY PLAN "+query, make([]any, 20)...)
		if err != nil {
			t.Errorf("%v in %s", err, query)
		}
		for _, step := range steps {
			if costly.MatchString(step) && !isBounded(query, step) {
				t.Errorf("%s in %s", step, query)
			}
		}
	}
}

func contains(part string) func(string) bool {
	return func(query string) bool { return strings.Contains(query, part) }
}

func scanStep(rows *sql.Rows) (step string, err error) {
	var unused any
	err = rows.Scan(&unused, &unused, &unused, &step)
	return step, err
}

func isBounded(query, step string) bool {
	for _, bounded := range boundedSteps {
		if strings.Contains(query, bounded.query) && strings.Contains(step, bounded.step) {
			return true
		}
	}
	return strings.Contains(query, "-- scans: ")
}

// queriesInSource returns the queries of every package that has some.
func queriesInSource(t *testing.T) (queries []string) {
	check(t, filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == "testdata" {
			return cmp.Or(err, fs.SkipDir)
		}
		if entry.IsDir() {
			queries = append(queries, queriesIn(t, path)...)
		}
		return nil
	}))
	return queries
}

// queriesIn returns the constant SQL that a package's functions use, except to
// verify and to migrate, which read everything on purpose.
func queriesIn(t *testing.T, folder string) (queries []string) {
	names, err := filepath.Glob(filepath.Join(folder, "*.go"))
	check(t, err)
	var (
		set   = token.NewFileSet()
		files []*ast.File
		info  = types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	)
	for _, name := range names {
		if !regexp.MustCompile(`_test\.go$|^verify|^migrate`).MatchString(filepath.Base(name)) {
			file, err := parser.ParseFile(set, name, nil, 0)
			check(t, err)
			files = append(files, file)
		}
	}
	// Constants need none of the imports, so their absence is no error here.
	_, _ = (&types.Config{Error: func(error) {}}).Check("store", set, files, &info)

	isSQL := regexp.MustCompile(`^\s*(SELECT|INSERT|UPDATE|DELETE|WITH)\s`)
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			if declaration, ok := node.(*ast.GenDecl); ok && declaration.Tok == token.CONST {
				return false // it may be only the start of a query
			}
			expression, _ := node.(ast.Expr)
			value := info.Types[expression].Value
			if value != nil && value.Kind() == constant.String && isSQL.MatchString(constant.StringVal(value)) {
				queries = append(queries, constant.StringVal(value))
			}
			// A query that is put together while running cannot be explained here.
			sum, ok := node.(*ast.BinaryExpr)
			return value == nil && (!ok || sum.Op != token.ADD)
		})
	}
	return queries
}

// SQLite compiles a statement again whenever a value that its plan depends on is
// bound, and a plain LIMIT is one.
func TestLimitsAreHiddenFromThePlanner(t *testing.T) {
	for _, query := range queriesInSource(t) {
		if regexp.MustCompile(`(?i)LIMIT\s+\?`).MatchString(plannedOnce(query)) {
			t.Errorf("compiled at each use: %s", query)
		}
	}
}

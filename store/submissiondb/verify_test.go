package submissiondb

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

func TestVerifyFindsEachKindOfDamage(t *testing.T) {
	t.Parallel()
	sound := openNew(t)
	file := pathOf(t, sound)
	e := entryNamed("first")
	e.Input, e.AnswerFile, e.Tags = bytes.Repeat([]byte("x"), chunkSize+1), []byte("2"), []string{"week"}
	first := mustAdd(t, sound, e)
	mustAdd(t, sound, entryNamed("second"))
	check(t, sound.AppendJudgement(t.Context(), first, entryNamed("again").Judgements[0]))
	execSQL(t, file, `INSERT INTO games (board_id, problem, created_at, name, owner_id, length, moves) VALUES (1, 'floodit', 0, '', 0, 1, x'01')`)
	equal(t, "the census", whole(t, sound), Census{Submissions: 2, Judgements: 3, Files: 3, Cases: 3, Boards: 3, Games: 1})

	for damage, want := range map[string]string{
		`UPDATE chunks SET data = x'79' WHERE number = 1`:           "submission 1: file 1 is not as it was uploaded",
		`DELETE FROM chunks WHERE number = 1`:                       "submission 1: file 1 is not as",
		`INSERT INTO chunks VALUES (2, 1, x'00')`:                   "submission 1: file 2 is not as",
		`UPDATE files SET size = 3 WHERE id = 3`:                    "submission 2: file 3 is not as",
		`DELETE FROM files WHERE id = 3`:                            "submission 2 has lost its input",
		`DELETE FROM files WHERE id = 2`:                            "submission 1 has lost its program's output",
		`INSERT INTO chunks VALUES (9, 0, x'00')`:                   "a row of chunks names a row of files that is missing",
		`UPDATE boards SET text = 'other' WHERE id = 2`:             "board 2 does not match its hash",
		`UPDATE boards SET uses = 2 WHERE id = 2`:                   "board 2 counts 2 uses, and has 1",
		`DELETE FROM boards WHERE id = 2`:                           "submission 2: result 2 is not as it was judged",
		`UPDATE cases SET trace = x'0201' WHERE result_id = 1`:      "submission 1: result 1 is not as",
		`DELETE FROM cases WHERE result_id = 2`:                     "submission 2: result 2 is not as",
		`UPDATE results SET case_count = 2 WHERE id = 2`:            "submission 2: result 2 is not as",
		`UPDATE results SET tallies = '{}' WHERE id = 1`:            "submission 1: result 1 is not as",
		`UPDATE results SET tallies = 'x' WHERE id = 2`:             "the totals and the search index could not be checked",
		`DELETE FROM results WHERE id = 1`:                          "judgement 1 of submission 1 has lost its result",
		`DELETE FROM results WHERE id = 2`:                          "result 2 is missing, though it has cases",
		`UPDATE submissions SET result_id = 1 WHERE id = 1`:         "submission 1 does not show its newest judgement",
		`UPDATE judgements SET answer = 'accepted'`:                 "submission 2 does not show its newest",
		`DELETE FROM judgements WHERE submission_id = 2`:            "submission 2 does not show its newest",
		`DELETE FROM judgements WHERE number = 1`:                   "submission 1 has lost a judgement",
		`DELETE FROM judgements WHERE result_id = 1`:                "result 1 belongs to no judgement",
		`DELETE FROM submissions WHERE id = 1`:                      "submission 1 is missing, though it has judgements",
		`UPDATE submissions SET answer_id = 0`:                      "file 2 belongs to no submission",
		`UPDATE totals SET count = 5 WHERE kind = 'tag'`:            `the total of floodit for tag "week" is 5, and should be 1`,
		`DELETE FROM totals WHERE kind = 'verdict'`:                 `the total of floodit for verdict "solved" is 0, and should be 2`,
		`UPDATE submissions SET name = 'renamed' WHERE id = 2`:      "the search index is wrong about submission 2",
		`INSERT INTO search (search) VALUES ('delete-all')`:         "the search index is wrong about submission 1",
		`INSERT INTO search (rowid, terms) VALUES (5, 'something')`: "the search index lists a submission that is missing",
		`UPDATE games SET length = 0`:                               "saved game 1 disagrees",
	} {
		path := file + ".damaged"
		check(t, sqlite.Backup(t.Context(), file, path))
		execSQL(t, path, damage)
		db := openAt(t, path)
		if faults, _ := faultsOf(t, db); !slices.ContainsFunc(faults, func(f string) bool { return strings.HasPrefix(f, want) }) {
			t.Errorf("after %s:\n got %q\nwant %q", damage, faults, want)
		}
		check(t, db.file.Close())
		check(t, os.Remove(path))
	}
}

func TestVerifyFindsABrokenPage(t *testing.T) {
	db := openNew(t)
	file := pathOf(t, db)
	mustAdd(t, db, entryNamed("first"))
	var page, size int
	check(t, db.file.Get(t.Context(), `SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'judgements_by_result'`, nil, &page, &size))
	check(t, db.file.Close())
	data, err := os.ReadFile(file)
	check(t, err)
	clear(data[(page-1)*size : page*size])
	check(t, os.WriteFile(file, data, 0o600))
	if faults, _ := faultsOf(t, openAt(t, file)); len(faults) == 0 || !strings.HasPrefix(faults[0], "SQLite finds damage") {
		t.Errorf("faults %q", faults)
	}
}

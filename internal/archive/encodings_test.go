package archive

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// The archive was made by 2d52f40, from inputs and outputs in UTF-32, in UTF-16 with
// no byte order mark and in Windows-1252. The first is Flood-It's sample.
func TestUploadsInEncodingsNoLongerReadKeepTheirVerdicts(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "archive.db")
	mustDo(os.WriteFile(path, []byte(unzipped(t, must(os.ReadFile("testdata/encodings-in-format-9.db.gz")))), 0o600))
	old, moved := openAtFixtureTime(t, path), emptyArchive(t)
	must(imported(t, moved, exported(t, old, "bundle")))
	const right, wrong = submissiondb.Accepted, submissiondb.WrongAnswer
	for _, a := range []*Archive{old, moved} {
		for range 2 {
			if changed := rejudgeAll(t, a, submissiondb.Filter{}, false); len(changed) > 0 {
				t.Errorf("changed %+v", changed)
			}
		}
		for i, want := range []submissiondb.Answer{right, right, wrong, right, right, wrong} {
			s := must(a.Submissions.AsJudged(ctx, int64(i+1), 0))
			if report := must(a.Submissions.ExplainAnswer(ctx, s)); s.Answer != want || report.Accepted != (want == right) {
				t.Errorf("%s is %s, and its report says: %s", s.Name, s.Answer, report.Summary)
			}
		}
		first := must(a.Submissions.AsJudged(ctx, 1, 0))
		if s := must(a.Judge.SubmitAnswer(ctx, account.Keeper, first, submission.Upload{Answer: []byte(a.Puzzles[0].Describe().SampleOutput)})); s.Answer != right {
			t.Errorf("another output for %s gives %+v", first.Name, s)
		}
		verifyWhole(t, a)
	}
}

package archive_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/archive/archivetest"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// The archive was made by 2d52f40, from inputs and outputs in UTF-32, in UTF-16 with
// no byte order mark and in Windows-1252. The first is Flood-It's sample.
func TestUploadsInEncodingsNoLongerReadKeepTheirVerdicts(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "archive.db")
	archivetest.MustDo(os.WriteFile(path, pack.Gunzip(archivetest.Must(os.ReadFile("testdata/encodings-in-format-9.db.gz"))), 0o600))
	old, moved := archivetest.Open(t, path), archivetest.New(t)
	archivetest.Must(archivetest.Import(t, moved, archivetest.Export(t, old, "bundle")))
	const right, wrong = submissiondb.Accepted, submissiondb.WrongAnswer
	for _, a := range []*archive.Archive{old, moved} {
		for range 2 {
			archivetest.MustDo(a.Submissions.Rejudge(ctx, submissiondb.Filter{}, false, func(r submission.Rejudged) {
				if r.Err != nil || r.Changed() {
					t.Errorf("a rejudge gave %+v", r)
				}
			}))
		}
		for i, want := range []submissiondb.Answer{right, right, wrong, right, right, wrong} {
			s := archivetest.Must(a.Submissions.AsJudged(ctx, int64(i+1), 0))
			if report := archivetest.Must(a.Submissions.ExplainAnswer(ctx, s)); s.Answer != want || report.Accepted != (want == right) {
				t.Errorf("%s is %s, and its report says: %s", s.Name, s.Answer, report.Summary)
			}
		}
		first := archivetest.Must(a.Submissions.AsJudged(ctx, 1, 0))
		if s := archivetest.Must(a.Submissions.SubmitAnswer(ctx, account.Keeper, first, submission.Upload{Answer: []byte(a.Puzzles[0].Describe().SampleOutput)})); s.Answer != right {
			t.Errorf("another output for %s gives %+v", first.Name, s)
		}
		archivetest.Verify(t, a)
	}
}

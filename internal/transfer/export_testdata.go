package transfer

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// maxTestFiles bounds one export of test data.
const maxTestFiles = 1000

var errNoTestData = errs.Errorf(errs.Invalid, "no submission matches, so there is no test data")

// A testFile is one pair of a problem package's test data.
type testFile struct {
	name          string
	input, answer string
	at            time.Time
}

// writeTestData writes a zip of test data in the ICPC problem package's layout:
// the statement's sample, and each different input, oldest first. An input that
// the contest would not allow is left out, and named in left-out.txt.
func (tr *Transfer) writeTestData(ctx context.Context, w io.Writer, f submissiondb.Filter) error {
	chosen, err := tr.chooseTestData(ctx, f)
	if err != nil {
		return err
	}
	p, err := board.FindProblem(tr.problems, chosen[0].Problem)
	if err != nil {
		return err
	}
	// Only the choice is kept. Each file is made again when it is written, so
	// that one is in memory at a time.
	var (
		secret  []submissiondb.Submission
		leftOut []string
		seen    = map[[sha256.Size]byte]bool{}
	)
	for _, s := range chosen {
		file, err := tr.testFileOf(ctx, p, s)
		hash := sha256.Sum256([]byte(file.input))
		if err == nil && seen[hash] {
			err = errs.Errorf(errs.Invalid, "it repeats an earlier input")
		}
		switch {
		case err == nil:
			secret, seen[hash] = append(secret, s), true
		case errs.KindOf(err) == errs.Invalid:
			leftOut = append(leftOut, fmt.Sprintf("#%d %s: %s", s.ID, s.Name, err))
		case !tr.wasErased(ctx, s.ID):
			return err
		}
	}
	if len(secret)+len(leftOut) == 0 {
		return errNoTestData
	}
	if len(secret) == 0 {
		return errs.Errorf(errs.Invalid, "none of these can be test data; %s", leftOut[0])
	}
	return tr.zipTestData(ctx, w, p, secret, leftOut)
}

// chooseTestData returns what a filter picks, oldest first, if it is all of one
// problem.
func (tr *Transfer) chooseTestData(ctx context.Context, f submissiondb.Filter) ([]submissiondb.Submission, error) {
	chosen, err := tr.db.Submissions(ctx, f, 0, maxTestFiles+1)
	switch {
	case err != nil:
		return nil, err
	case len(chosen) == 0:
		return nil, errNoTestData
	case len(chosen) > maxTestFiles:
		return nil, errs.Errorf(errs.Invalid, "test data takes at most %d submissions: narrow the filters", maxTestFiles)
	case slices.ContainsFunc(chosen, func(s submissiondb.Submission) bool { return s.Problem != chosen[0].Problem }):
		return nil, errs.Errorf(errs.Invalid, "test data is for one problem, and these submissions are of several: filter by problem")
	}
	slices.Reverse(chosen)
	return chosen, nil
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// testFileOf returns a submission as a clean pair. An error of the kind Invalid
// says why it cannot be one.
func (tr *Transfer) testFileOf(ctx context.Context, p puzzle.Problem, s submissiondb.Submission) (testFile, error) {
	if s.Result.Error != nil {
		return testFile{}, errs.Errorf(errs.Invalid, "it is malformed")
	}
	// Whatever the limit cuts short is beyond the contest's limits already.
	_, cases, expected, err := tr.submissions.ReadCases(ctx, s, submission.ContestBytes)
	if err != nil {
		return testFile{}, err
	}
	input := puzzle.Input(cases...)
	if err := intake.Validate(tr.problems, p, input); err != nil {
		return testFile{}, errs.Errorf(errs.Invalid, "the contest would not allow it: %w", err)
	}
	if len(cases) < s.Result.CaseCount {
		return testFile{}, errs.Errorf(errs.Invalid, "it is too large")
	}
	name := unsafeInName.ReplaceAllString(strings.TrimSuffix(s.Name, path.Ext(s.Name)), "-")
	return testFile{strings.Trim(name[:min(len(name), 40)], "-"), string(input), strings.Join(expected, ""), s.CreatedAt}, nil
}

func (tr *Transfer) zipTestData(ctx context.Context, w io.Writer, p puzzle.Problem, secret []submissiondb.Submission, leftOut []string) error {
	d, z, newest := p.Describe(), zip.NewWriter(w), secret[len(secret)-1].CreatedAt
	add := func(name, text string, at time.Time) error {
		file, err := z.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: at})
		if err == nil {
			_, err = io.WriteString(file, text)
		}
		return err
	}
	addPair := func(name string, file testFile) error {
		return errors.Join(add(name+".in", file.input, file.at), add(name+".ans", file.answer, file.at))
	}
	err := addPair("data/sample/1", testFile{input: d.SampleInput, answer: d.SampleOutput, at: newest})
	// Contest systems run the files in the order of their names.
	digits := max(2, len(strconv.Itoa(len(secret))))
	for i := 0; i < len(secret) && err == nil; i++ {
		var file testFile
		if file, err = tr.testFileOf(ctx, p, secret[i]); err == nil {
			err = addPair(strings.TrimSuffix(fmt.Sprintf("data/secret/%0*d-%s", digits, i+1, file.name), "-"), file)
		} else if tr.wasErased(ctx, secret[i].ID) {
			err = nil
		}
	}
	if err == nil && len(leftOut) > 0 {
		err = add("left-out.txt", strings.Join(leftOut, "\n")+"\n", newest)
	}
	if err != nil {
		return err
	}
	return z.Close()
}

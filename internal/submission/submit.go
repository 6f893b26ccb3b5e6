package submission

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// An Upload is one input, with what its submitter says about it.
type Upload struct {
	Problem string // a slug; empty to tell from the input
	Name    string
	Input   []byte
	Answer  []byte // a program's output; nil for none

	Submitter string // ignored for an actor with an account, but see SubmitterFromFolder
	Note      string
	Tags      []string // each may hold several, between commas
	Strict    bool
	Format    string // empty to detect it

	// Key makes a retry safe: the same actor's upload with the same key is
	// stored once.
	Key string

	// SubmitterFromFolder files each input of a batch under the name of a folder
	// that holds it. For an admin's account, it also makes Submitter count.
	SubmitterFromFolder bool
	// SubmitterLevel says which folder, from 1 for the top one. With 0 it is worked out.
	SubmitterLevel int
	// PublishPackage lets a batch be stored though it holds a problem package.
	PublishPackage bool
	// CheckPastedOutput takes a sample's output that follows the input for Answer.
	CheckPastedOutput bool
	// Credit, if set, is whose work this is, in place of whoever sends it. With
	// accounts, only an admin may set it.
	Credit string

	document *intake.Document // Input, once it has been opened
	notes    []string         // on how the file arrived
	survey   survey
}

// Notes returns what [Upload.For] has to say of how a file of a batch was taken.
func (u Upload) Notes() []string { return u.notes }

func (u Upload) options() intake.Options { return intake.Options{Strict: u.Strict, From: u.Format} }

// Submit judges an upload and stores it. A malformed input is stored too, with
// that verdict; an error means that nothing was.
func (ss *Submissions) Submit(ctx context.Context, by account.Actor, u Upload) (submissiondb.Submission, error) {
	ctx, release, err := ss.memory.Acquire(ctx, judgingMemory(u.Input, u.Answer))
	if err != nil {
		return submissiondb.Submission{}, err
	}
	defer release()
	entry, err := NewEntry(u, by)
	if err != nil {
		return submissiondb.Submission{}, err
	}
	if u.document == nil {
		u.document = intake.Open(ss.problems, u.Input)
	}
	p, err := ss.problemOf(u)
	if err != nil {
		return submissiondb.Submission{}, err
	}
	if u.CheckPastedOutput && u.Answer == nil {
		input, _ := u.document.Read(p, u.options()) // judge reports any error
		u.Answer, entry.AnswerFile = input.Output, input.Output
	}
	judgement, err := judge(p, u.document, u.Answer, u.options())
	if err != nil {
		return submissiondb.Submission{}, err
	}
	judgement.Notes = slices.Concat(u.notes, judgement.Notes)
	entry.Problem, entry.Judgements = p.Describe().Slug, []submissiondb.Judgement{judgement}
	s, _, err := ss.db.Add(ctx, entry)
	return s, err
}

// SubmitAnswer checks a program's output against a stored input. A submission
// never changes, so the pair is a new one. Of u, only the output and the names of
// people count.
func (ss *Submissions) SubmitAnswer(ctx context.Context, by account.Actor, s submissiondb.Submission, u Upload) (submissiondb.Submission, error) {
	ctx, release, err := ss.acquireFiles(ctx, puzzle.MaxBytes, s.InputID)
	if err != nil {
		return submissiondb.Submission{}, err
	}
	defer release()
	input, options, err := ss.readInput(ctx, s)
	if err != nil {
		return submissiondb.Submission{}, err
	}
	return ss.Submit(ctx, by, Upload{
		Problem: s.Problem, Name: s.Name, Input: input, Answer: u.Answer,
		Submitter: u.Submitter, Credit: u.Credit, Tags: s.Tags, Strict: options.Strict, Format: options.From,
	})
}

// NewEntry checks what the submitter typed, and returns an upload as the store
// takes it, without its problem and its judgements.
func NewEntry(u Upload, by account.Actor) (submissiondb.Entry, error) {
	e := submissiondb.Entry{Input: u.Input, AnswerFile: u.Answer}
	if max(len(u.Input), len(u.Answer)) > puzzle.MaxBytes {
		return e, unpack.ErrTooLarge
	}
	e.Name, e.OwnerID, e.Strict, e.Format = cmp.Or(typed.Name(u.Name), "untitled"), by.ID, u.Strict, u.Format
	if u.Key != "" {
		key := sha256.Sum256(fmt.Append(nil, by.ID, ":", u.Key))
		e.RequestKey = key[:]
	}
	var failures [3]error
	e.Submitter, failures[0] = account.WorkName(by, u.Submitter)
	if u.SubmitterFromFolder || u.Credit != "" {
		if by.ID != 0 && !by.Admin {
			return e, errs.Errorf(errs.Forbidden, "only an admin can file inputs under other people's names")
		}
		e.Submitter, failures[0] = typed.Line("name", cmp.Or(u.Credit, u.Submitter, by.Name), typed.MaxPerson)
	}
	e.Note, failures[1] = typed.CheckLength("note", typed.Text(u.Note), typed.MaxNote)
	e.Tags, failures[2] = typed.Tags(u.Tags)
	return e, errors.Join(failures[:]...)
}

func (ss *Submissions) problemOf(u Upload) (puzzle.Problem, error) {
	if u.Problem != "" {
		p, err := ss.problems.Find(u.Problem)
		return p, errs.Wrap(errs.Invalid, err)
	}
	if p, ok := u.document.Detect(u.Name); ok {
		return p, nil
	}
	return nil, unrecognised(ss.problems, u.document, "choose "+strings.Join(ss.problems.Slugs(), " or ")+" to be told what is wrong with it")
}

const notAnInput = "it does not look like an input of any problem (%s)"

// unrecognised refuses a file that is no problem's input. It names the cause if
// that is the same for every problem, as for a PDF, and otherwise gives advice.
func unrecognised(problems puzzle.Problems, doc *intake.Document, advice string) error {
	var causes []string
	for _, p := range problems {
		_, err := doc.Read(p, intake.Options{})
		if errors.Is(err, unpack.ErrTooLarge) {
			return err
		}
		if fault, ok := errors.AsType[*puzzle.InputError](err); ok {
			causes = append(causes, fault.Message)
		}
	}
	if len(causes) == len(problems) && len(slices.Compact(causes)) == 1 {
		advice = causes[0]
	}
	return errs.Errorf(errs.Invalid, notAnInput, advice)
}

package archive

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/typed"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// An Upload is one input, with what its submitter says about it.
type Upload struct {
	Problem string // a slug; empty to tell from the input
	Name    string
	Input   []byte
	Answer  []byte // a program's output; nil for none

	Submitter string // ignored for an actor with an account
	Note      string
	Tags      []string // each may hold several, between commas
	Strict    bool
	Format    string // empty to detect it

	// Key makes a retry safe: the same actor's upload with the same key is
	// stored once.
	Key string
}

// Submit judges an upload and stores it. A malformed input is stored too, with
// that verdict; an error means that nothing was.
func (a *Archive) Submit(ctx context.Context, by Actor, u Upload) (Submission, error) {
	entry, err := u.entry(by)
	if err != nil {
		return Submission{}, err
	}
	p, err := a.problemOf(u)
	if err != nil {
		return Submission{}, err
	}
	ruling, err := a.judge(p, u.Input, u.Answer, intake.Options{Strict: u.Strict, From: u.Format})
	if err != nil {
		return Submission{}, err
	}
	entry.Problem, entry.Rulings = p.Describe().Slug, []store.DatedRuling{{Ruling: ruling}}
	s, _, err := a.db.Add(ctx, entry)
	return s, err
}

// SubmitAnswer checks a program's output against a stored input. A submission
// never changes, so the pair is a new one.
func (a *Archive) SubmitAnswer(ctx context.Context, by Actor, s Submission, submitter string, given []byte) (Submission, error) {
	_, leave, err := a.makeRoom(ctx, s.InputID)
	if err != nil {
		return Submission{}, err
	}
	defer leave()
	input, err := a.db.ReadFile(ctx, s.InputID)
	if err != nil {
		return Submission{}, err
	}
	return a.Submit(ctx, by, Upload{
		Problem: s.Problem, Name: s.Name, Input: input, Answer: given,
		Submitter: submitter, Tags: s.Tags, Strict: s.Strict, Format: s.Format,
	})
}

// entry checks what the submitter typed.
func (u Upload) entry(by Actor) (store.Entry, error) {
	e := store.Entry{Input: u.Input, AnswerFile: u.Answer}
	if max(len(u.Input), len(u.Answer)) > puzzle.MaxBytes {
		return e, intake.ErrTooLarge
	}
	e.Name, e.OwnerID, e.Strict, e.Format = cmp.Or(typed.Name(u.Name), "untitled"), by.ID, u.Strict, u.Format
	if u.Key != "" {
		key := sha256.Sum256(fmt.Append(nil, by.ID, ":", u.Key))
		e.RequestKey = key[:]
	}
	var failures [3]error
	e.Submitter, failures[0] = by.signs(u.Submitter)
	e.Note, failures[1] = typed.CheckLength("note", typed.Text(u.Note), MaxNote)
	e.Tags, failures[2] = typed.Tags(u.Tags)
	return e, errors.Join(failures[:]...)
}

func (a *Archive) problemOf(u Upload) (puzzle.Problem, error) {
	if u.Problem != "" {
		p, err := a.problems.Find(u.Problem)
		if err != nil {
			return nil, Errorf(Invalid, "%w", err)
		}
		return p, nil
	}
	if p, ok := intake.Detect(a.problems, u.Name, u.Input); ok {
		return p, nil
	}
	return nil, unrecognised(a.problems, u.Input, "choose "+strings.Join(a.problems.Slugs(), " or ")+" to be told what is wrong with it")
}

// unrecognised refuses a file that is no problem's input. It names the cause if
// that is the same for every problem, as for a PDF, and otherwise gives advice.
func unrecognised(problems puzzle.Problems, data []byte, advice string) error {
	var causes []string
	for _, p := range problems {
		_, err := intake.Read(problems, p, data, intake.Options{})
		if errors.Is(err, intake.ErrTooLarge) {
			return err
		}
		cause := advice
		if fault, ok := errors.AsType[*puzzle.InputError](err); ok {
			cause = fault.Message
		}
		causes = append(causes, cause)
	}
	if len(slices.Compact(causes)) == 1 {
		advice = causes[0]
	}
	return Errorf(Invalid, "it does not look like an input of any problem (%s)", advice)
}

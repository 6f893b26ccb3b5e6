package submissiondb

import (
	"slices"
	"time"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// The values are few, so that they collide: shared files, boards and times, and
// words that have another's runs of three without being part of it.
var (
	someProblems = []string{"floodit", "slitherlink"}
	someVerdicts = []puzzle.Verdict{puzzle.Valid, puzzle.Invalid, puzzle.Malformed}
	someAnswers  = []Answer{"", Accepted, WrongAnswer}
	somePeople   = []string{"", "Ann", "ANN", "ann lee", "Straße", "STRASSE", "José", "Jose\u0301", "李"}
	someTags     = []string{"a", "week 3", "week", "josé", `"or*`}
	someWords    = []string{"a", "ａ", "AB", "aba", "abab", "bab", "ababa", "ß", "ss", "é", "李", "week", "3", `"`, "*", "OR", "%", "_", "x\x00y"}

	epoch = time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
)

func pick[T any](t *rapid.T, values ...T) T { return rapid.SampledFrom(values).Draw(t, "pick") }

// often returns one of the values, or the zero value one time in odds.
func often[T any](t *rapid.T, odds int, values ...T) (value T) {
	if rapid.IntRange(1, odds).Draw(t, "odds") == 1 {
		return value
	}
	return pick(t, values...)
}

// seldom returns the zero value, or one of the values one time in four.
func seldom[T any](t *rapid.T, values ...T) (value T) {
	if pick(t, 0, 1, 2, 3) == 3 {
		return pick(t, values...)
	}
	return value
}

func drawText(t *rapid.T, most int) (text string) {
	for range rapid.IntRange(0, most).Draw(t, "words") {
		text += pick(t, someWords...) + pick(t, " ", "", "\n")
	}
	return text
}

func drawTags(t *rapid.T) []string {
	return append([]string(nil), rapid.SliceOfNDistinct(rapid.SampledFrom(someTags), 0, 3, rapid.ID).Draw(t, "tags")...)
}

func drawTime(t *rapid.T) time.Time {
	return epoch.Add(pick(t, 0, time.Microsecond, 15*time.Minute-time.Microsecond, 15*time.Minute, time.Hour, -24*time.Hour))
}

func drawJudgement(t *rapid.T) Judgement {
	r := Judgement{Answer: pick(t, someAnswers...), Result: Result{
		Version: pick(t, 1, 2), Verdict: pick(t, someVerdicts...), Summary: "a summary", Notes: seldom(t, []string{"one", "two"}),
	}}
	if r.Verdict == puzzle.Malformed {
		r.Error = &puzzle.InputError{Line: pick(t, 1, 2)}
		return r
	}
	for i := range pick(t, 1, 2, 3) {
		r.Cases = append(r.Cases, Case{Number: i + 1, Text: pick(t, "a\n", "b\n", "c\n"), Judgement: puzzle.Judgement{
			Verdict: r.Verdict, Output: "out\n", Summary: "fine", Width: pick(t, 1, 5), Height: 2,
			Trace: pick(t, nil, []byte{}, []byte{0, 1}), Faults: seldom(t, []string{"clue"}, []string{"branch", "clue"}),
		}})
		if c := &r.Cases[i]; pick(t, false, true) {
			c.Blank, c.Summary = true, "blank"
		}
	}
	r.CaseCount = len(r.Cases)
	r.Blank = !slices.ContainsFunc(r.Cases, func(c Case) bool { return !c.Blank })
	return r
}

func drawEntry(t *rapid.T) Entry {
	contents := [][]byte{{}, []byte("one"), []byte("two\x00\xff")}
	e := Entry{
		Submission: Submission{
			Problem: pick(t, someProblems...), Name: drawText(t, 3), Submitter: pick(t, somePeople...), Note: drawText(t, 2),
			OwnerID: pick[int64](t, 0, 7), Strict: pick(t, false, true), Format: pick(t, "", "tatham"),
			Tags: drawTags(t), Hidden: seldom(t, true), CreatedAt: seldom(t, drawTime(t)),
		},
		Input: pick(t, contents...), AnswerFile: often(t, 2, contents...), RequestKey: seldom(t, []byte("k1"), []byte("k2")),
	}
	for range pick(t, 1, 1, 2) {
		e.Judgements = append(e.Judgements, drawJudgement(t))
	}
	return e
}

func drawFilter(t *rapid.T) Filter {
	return Filter{
		Problem: seldom(t, someProblems...), Verdict: seldom(t, someVerdicts...), Answer: seldom(t, someAnswers...),
		Submitter: seldom(t, somePeople...), Tag: seldom(t, append([]string{"WEEK"}, someTags...)...), Text: often(t, 2, drawText(t, 2)),
		From: seldom(t, drawTime(t)), Until: seldom(t, drawTime(t)),
		Visibility: pick(t, ShownOnly, ShownAndHidden, HiddenOnly), IDs: seldom(t, []int64{3, 1, 2, 1, 5, 99}),
		OwnerID: seldom[int64](t, 7, 70), Blanks: seldom(t, OnlyBlanks, NoBlanks),
	}
}

package packaged

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// The files in a validator's working folder.
const (
	inputFile, answerFile, outputFile = "test.in", "test.ans", "test.out"

	feedbackFolder   = "feedback/"
	judgeMessageFile = feedbackFolder + "judgemessage.txt"
	teamMessageFile  = feedbackFolder + "teammessage.txt"
	scoreFile        = feedbackFolder + "score.txt"
	multiplierFile   = feedbackFolder + "score_multiplier.txt"
	nextPassFile     = feedbackFolder + "nextpass.in"
)

// The exit statuses by which a validator speaks. Any other means that it broke.
const (
	exitAccepted = 42
	exitRejected = 43

	testlibAccepted     = 0
	testlibWrong        = 1
	testlibPresentation = 2
	testlibExtraOutput  = 4
	testlibPoints       = 7
	testlibEndsEarly    = 8
)

const rejection = "The problem's validator rejects the output"

// A decision is a validator's word on one pass, with the files that it left.
type decision struct {
	tester.Check
	files map[string][]byte
}

// feedback returns the files that the validator finds again in the next pass.
func (d decision) feedback() (files []program.File) {
	for name, data := range d.files {
		if name != nextPassFile {
			files = append(files, program.File{Name: name, Data: data})
		}
	}
	return files
}

// withNewMessage returns a run with only what this pass has added to the message for the
// team. What an earlier pass wrote is not why this one fails.
func (p pass) withNewMessage(run program.Result) program.Result {
	for _, earlier := range p.feedback {
		if text, ok := run.Files[earlier.Name]; ok && earlier.Name == teamMessageFile {
			run.Files = maps.Clone(run.Files)
			run.Files[earlier.Name] = bytes.TrimPrefix(text, earlier.Data)
		}
	}
	return run
}

func exitedWith(run program.Result, codes ...int) bool {
	return run.Status == program.Exited && slices.Contains(codes, run.ExitCode)
}

// acceptsInput reports whether an input validator's run says that the input is legal.
func acceptsInput(protocol problem.Protocol, run program.Result) bool {
	return exitedWith(run, exitAccepted) || protocol == problem.Testlib && exitedWith(run, testlibAccepted)
}

func (p *Problem) validatorScores() bool { return p.pkg.Points != nil && p.pkg.Points.ValidatorScores }

func (p *Problem) icpcDecision(run program.Result) tester.Check {
	check := tester.Check{JudgeMessage: excerpt(string(run.Files[judgeMessageFile]))}
	team := excerpt(string(run.Files[teamMessageFile]))
	switch {
	case exitedWith(run, exitAccepted):
		check.Verdict = tester.Accepted
	case exitedWith(run, exitRejected) && team != "":
		check.Verdict, check.Message = tester.WrongAnswer, rejection+": "+team
	case exitedWith(run, exitRejected):
		check.Verdict, check.Message = tester.WrongAnswer, rejection+"."
	default:
		check.Verdict, check.JudgeMessage = tester.JudgeError, cmp.Or(check.JudgeMessage, excerpt(run.Stderr))
	}
	if check.Verdict != tester.Accepted || !p.validatorScores() {
		return check
	}
	for name, number := range map[string]**float64{scoreFile: &check.Score, multiplierFile: &check.Multiplier} {
		if text, written := run.Files[name]; written {
			if *number = parseScore(string(text)); *number == nil {
				return judgeError("The validator's %s does not hold a number.", path.Base(name))
			}
		}
	}
	if check.Score != nil && check.Multiplier != nil {
		return judgeError("The validator wrote both a score and a multiplier.")
	}
	return check
}

// testlibDecision keeps the comment for admins, since it usually quotes the answer.
func (p *Problem) testlibDecision(run program.Result) tester.Check {
	check := tester.Check{Verdict: tester.JudgeError, JudgeMessage: excerpt(cmp.Or(run.Stderr, string(run.Stdout)))}
	switch {
	case exitedWith(run, testlibAccepted):
		return tester.Check{Verdict: tester.Accepted}
	case exitedWith(run, testlibPoints) && p.validatorScores():
		points, _, _ := strings.Cut(strings.TrimPrefix(check.JudgeMessage, "points "), " ")
		switch score := parseScore(points); {
		case score == nil:
		case *score == 0 && p.pkg.Points.Percent:
			check.Verdict, check.Message = tester.WrongAnswer, rejection+": it earns none of the test's points."
		default:
			check.Verdict, check.Score = tester.Accepted, score
		}
	case exitedWith(run, testlibWrong, testlibPoints):
		check.Verdict, check.Message = tester.WrongAnswer, rejection+"."
	case exitedWith(run, testlibPresentation, testlibExtraOutput, testlibEndsEarly):
		check.Verdict, check.Message = tester.WrongAnswer, rejection+": it is not in the right format."
	}
	return check
}

// parseScore returns nil if the text is not a finite number.
func parseScore(text string) *float64 {
	score, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(score) || math.IsInf(score, 0) {
		return nil
	}
	return &score
}

package packaged

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// verdictClaims returns what is claimed of the verdicts: on all tests, and then on some.
func verdictClaims(member problem.JuryProgram) []problem.Claim {
	return append([]problem.Claim{{Permitted: member.Permitted, Required: member.Required}}, member.Claims...)
}

// resultsOf returns the results that a claim is about. One without a name is about all.
func resultsOf(claim problem.Claim, report tester.Report) []tester.Result {
	return slices.DeleteFunc(slices.Clone(report.Tests), func(r tester.Result) bool { return claim.Name != "" && !slices.Contains(claim.Tests, r.Name) })
}

// forbiddenVerdict names the tests with a verdict that the package does not permit, if any.
func forbiddenVerdict(member problem.JuryProgram, report tester.Report) string {
	for _, claim := range verdictClaims(member) {
		forbidden := slices.DeleteFunc(resultsOf(claim, report), func(r tester.Result) bool {
			return r.Verdict != tester.JudgeError && (len(claim.Permitted) == 0 || slices.Contains(claim.Permitted, formatVerdicts[r.Verdict]))
		})
		if len(forbidden) > 0 {
			first := forbidden[0]
			alike := slices.DeleteFunc(forbidden, func(r tester.Result) bool { return r.Verdict != first.Verdict })
			where := nameTests(alike)
			if claim.Name != "" {
				where += ", against what the package claims for " + claim.Name
			}
			return fmt.Sprintf("%s on %s. %s", first.Verdict.Words(), where, excerpt(first.FullMessage()))
		}
	}
	return report.JudgeMessage
}

// missingVerdict names the verdict that the package requires and no test gives, if any.
func missingVerdict(member problem.JuryProgram, report tester.Report) string {
	for _, claim := range verdictClaims(member) {
		given := func(r tester.Result) bool { return slices.Contains(claim.Required, formatVerdicts[r.Verdict]) }
		if len(claim.Required) == 0 || slices.ContainsFunc(resultsOf(claim, report), given) {
			continue
		}
		words := make([]string, len(claim.Required))
		for i, verdict := range claim.Required {
			words[i] = string(verdict)
		}
		required := english.OxfordWordSeries(words, "or")
		if claim.Name != "" {
			return fmt.Sprintf("the package claims %s on %s, and no test there gives that", required, claim.Name)
		}
		return fmt.Sprintf("its folder asks for %s, and no test gives that", required)
	}
	return ""
}

// wrongPoints says how the points differ from those that the package claims, if they do.
func (p *Problem) wrongPoints(member problem.JuryProgram, report tester.Report) string {
	if report.Points == nil {
		return ""
	}
	earns, full := "it earns "+report.PointsText(), report.MaxPoints != nil && *report.Points >= *report.MaxPoints
	switch {
	case member.Points != nil && !member.Points.Contains(*report.Points):
		return earns + ", and the package claims " + rangeText(*member.Points)
	case member.Partial() && (full || *report.Points == 0):
		return earns + ", and its folder asks for some but not all"
	case member.Points != nil || !member.Accepted():
	// Where a validator gives the points, the best known program need not earn them all.
	case *report.Points == 0, !full && report.MaxPoints != nil && !p.validatorScores():
		return earns + ", though it passes every test"
	}
	scores := map[string]tester.Score{"secret": report.Score}
	for _, group := range report.Groups {
		scores[group.Name] = group.Score
	}
	for _, claim := range member.Claims {
		for _, name := range claim.Groups {
			if score := scores[name]; score.Points != nil && !claim.Points.Contains(*score.Points) {
				return fmt.Sprintf("it earns %s on %s, and the package claims %s", score.PointsText(), name, rangeText(*claim.Points))
			}
		}
	}
	return ""
}

func rangeText(r problem.Range) string {
	if r.Min == r.Max {
		return fmt.Sprint(r.Min)
	}
	return fmt.Sprint(r.Min, " to ", r.Max)
}

// nameTests names the first of some tests, and counts the others.
func nameTests(results []tester.Result) string {
	if len(results) == 1 {
		return results[0].Name
	}
	return fmt.Sprintf("%s and %d more", results[0].Name, len(results)-1)
}

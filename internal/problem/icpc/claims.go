package icpc

import (
	"cmp"
	"context"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// applyRule takes what a rule of submissions.yaml says about a program.
func (r *reader) applyRule(p *problem.JuryProgram, rule value) {
	whole := r.claimOf(rule)
	if whole.Permitted != nil {
		p.Permitted = whole.Permitted
	}
	if whole.Required != nil {
		p.Required = whole.Required
	}
	p.Points = cmp.Or(whole.Points, p.Points)
	p.Language = cmp.Or(rule.get("language").text(), p.Language)
	p.EntryPoint = cmp.Or(rule.get("entrypoint").text(), p.EntryPoint)
	if use := rule.get("use_for_time_limit").text(); use != "" && use != "true" {
		p.Timed = new(use == "lower")
	}
	for pattern, part := range rule.pairs() {
		claim := r.claimOf(part)
		if claim.Points != nil {
			claim.Groups = r.groupsMatching(pattern)
		}
		if claim.Name, claim.Tests = pattern, r.testsMatching(pattern); len(claim.Tests) > 0 && part.isMap() {
			p.Claims = append(p.Claims, claim)
		}
	}
}

func (r *reader) claimOf(rule value) (claim problem.Claim) {
	for _, word := range rule.get("permitted").words() {
		claim.Permitted = append(claim.Permitted, problem.Verdict(word))
	}
	for _, word := range rule.get("required").words() {
		claim.Required = append(claim.Required, problem.Verdict(word))
	}
	claim.Points = r.pointsOf(rule.get("score").words())
	return claim
}

// pointsOf reads one number, or the two ends of a range.
func (r *reader) pointsOf(words []string) *problem.Range {
	if len(words) == 0 || r.pkg.Points == nil {
		return nil
	}
	low, lowErr := strconv.ParseFloat(words[0], 64)
	high, highErr := strconv.ParseFloat(words[len(words)-1], 64)
	if lowErr != nil || highErr != nil || math.IsNaN(high-low) || math.IsInf(high-low, 0) {
		return nil
	}
	return &problem.Range{Min: low, Max: high}
}

func (r *reader) groupsMatching(pattern string) (names []string) {
	for _, n := range r.nodes {
		if matchGlob(pattern, n.name()) {
			names = append(names, n.name())
		}
	}
	slices.Sort(names)
	return names
}

// testsMatching names the tests that a pattern matches, or matches a folder of.
func (r *reader) testsMatching(pattern string) (names []string) {
	var visit func(n *node)
	visit = func(n *node) {
		for _, child := range n.children {
			visit(child)
		}
		for at := n.name(); n.test != "" && at != "."; at = path.Dir(at) {
			if matchGlob(pattern, at) {
				names = append(names, n.test)
			}
		}
	}
	visit(r.nodes["data"])
	slices.Sort(names)
	return slices.Compact(names)
}

var (
	expectedGrades = regexp.MustCompile(`@EXPECTED_GRADES@((?: +(?:AC|WA|TLE|RTE))+)`)
	expectedScore  = regexp.MustCompile(`@EXPECTED_SCORE@:? *([\d.]+)`)
)

// readComments takes the claims that olympiads' tools read in a program's comments:
// a verdict for each subtask, or the points.
func (r *reader) readComments(ctx context.Context, p *problem.JuryProgram) error {
	if r.pkg.Points == nil || r.nodes["data/secret"] == nil || p.Accepted() {
		return nil
	}
	for _, file := range p.Files {
		if file.Size > tree.MaxText {
			continue
		}
		text, err := problem.ReadFile(ctx, r, file)
		if err != nil {
			return err
		}
		if match := expectedScore.FindSubmatch(text); match != nil {
			p.Points = r.pointsOf([]string{string(match[1])})
		}
		if match := expectedGrades.FindSubmatch(text); match != nil {
			p.Claims = append(p.Claims, r.subtaskClaims(strings.Fields(string(match[1])))...)
		}
	}
	return nil
}

func (r *reader) subtaskClaims(verdicts []string) (claims []problem.Claim) {
	subtasks := r.nodes["data/secret"].sorted()
	if len(subtasks) != len(verdicts) { // the comment is older than the groups
		return nil
	}
	for i, subtask := range subtasks {
		claim := problem.Claim{Name: subtask.name(), Tests: r.testsMatching(subtask.name())}
		if verdict := []problem.Verdict{problem.Verdict(verdicts[i])}; verdict[0] == problem.AC {
			claim.Permitted = verdict
		} else {
			claim.Required = verdict
		}
		claims = append(claims, claim)
	}
	return claims
}

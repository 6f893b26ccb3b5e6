// Package plain reads a problem from a folder that follows no package format.
// Only tests are needed. The other files are known by their names, at the top
// of the folder: reference.* or brute.*, gen.*, checker.*, validator.*,
// interactor.*, rules.txt, problem.yaml and statement.md, .tex or .pdf.
package plain

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/icpc"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// Read fills in a problem from the files of its folder.
func Read(ctx context.Context, files *tree.Tree, p *problem.Problem) error {
	for _, step := range []func(context.Context, *tree.Tree, *problem.Problem) error{ReadTests, readPrograms, readStatements, icpc.ReadSettings} {
		if err := step(ctx, files, p); err != nil {
			return err
		}
	}
	return nil
}

// role gives what a file at the top of the folder is for, if it is a source:
// its name without the ending.
func role(name string) string {
	if !problem.IsSource(name) {
		return ""
	}
	return strings.ToLower(strings.TrimSuffix(name, path.Ext(name)))
}

func readPrograms(ctx context.Context, files *tree.Tree, p *problem.Problem) error {
	found := make(map[string][]problem.Program)
	for _, name := range files.List(".") {
		role := role(name)
		if !slices.Contains([]string{"reference", "brute", "gen", "checker", "validator", "interactor"}, role) {
			continue
		}
		program, err := files.Program(ctx, name, files.List("."))
		if err != nil {
			return err
		}
		if role == "checker" || role == "validator" || role == "interactor" {
			program.Protocol = problem.Testlib
		}
		found[role] = append(found[role], program)
	}
	for _, role := range []string{"gen", "checker", "interactor"} {
		if all := found[role]; len(all) > 1 {
			return errs.Errorf(errs.Invalid, "it has both %s and %s; keep one of them", all[0].Name, all[1].Name)
		}
	}
	for _, program := range found["reference"] {
		p.Jury = append(p.Jury, problem.JuryProgram{Program: program, Folder: "accepted", Permitted: []problem.Verdict{problem.AC}})
	}
	for _, program := range found["brute"] {
		brute := BruteForce(program)
		if len(found["reference"]) > 0 {
			brute.Folder, brute.Permitted = "brute_force", []problem.Verdict{problem.AC, problem.TLE}
		}
		p.Jury = append(p.Jury, brute)
	}
	p.InputValidators, p.OutputValidators = found["validator"], found["checker"]
	p.Generator, p.Interactor = first(found["gen"]), first(found["interactor"])
	for i, test := range p.Tests {
		if p.Interactor != nil && len(p.Jury) == 0 && !test.Answer.Exists() { // an interactor may need none
			p.Tests[i].Answer = files.Make(test.Name+".ans", "")
		}
	}
	if !files.IsFile("rules.txt") {
		return nil
	}
	var err error
	p.Rules, err = files.ScanLines(ctx, "rules.txt")
	return err
}

// BruteForce makes a program a reference that may be slow, so that no time
// limit is derived from it.
func BruteForce(program problem.Program) problem.JuryProgram {
	return problem.JuryProgram{Program: program, Folder: "accepted", Permitted: []problem.Verdict{problem.AC}, Timed: new(false)}
}

func first(programs []problem.Program) *problem.Program {
	if len(programs) == 0 {
		return nil
	}
	return &programs[0]
}

var (
	statementName = regexp.MustCompile(`(?i)^statement(?:\.([a-z]{2,3}))?\.(md|tex|pdf)$`)
	firstHeading  = regexp.MustCompile(`^\s*# +(.*\S)`)
)

func readStatements(ctx context.Context, files *tree.Tree, p *problem.Problem) error {
	names, _, err := files.Walk(".")
	if err != nil {
		return err
	}
	for _, name := range names {
		match := statementName.FindStringSubmatch(strings.ToLower(name))
		if match == nil && !problem.IsStatementFile(name) {
			continue
		}
		s, err := files.Scan(ctx, name)
		if err != nil {
			return err
		}
		if match == nil {
			p.StatementFiles = append(p.StatementFiles, s.File)
		} else {
			p.AddStatement(problem.Statement{Language: cmp.Or(match[1], "en"), Format: match[2], File: s.File})
		}
	}
	if len(p.Statements) == 0 {
		p.StatementFiles = nil
	} else if s := p.Statements[0]; s.Format == "md" {
		text, err := files.Text(s.File.Path)
		if match := firstHeading.FindStringSubmatch(text); match != nil {
			p.Names = map[string]string{s.Language: match[1]}
		}
		return err
	}
	return nil
}

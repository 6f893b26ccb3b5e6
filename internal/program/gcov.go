package program

import (
	"context"
	"encoding/json"
	"os"
	"path"
	"strings"
)

// gcovNotes names the file in which the compiler described the covered source, if it did.
func (p *Program) gcovNotes() string {
	want := stem(path.Base(p.build.covered)) + ".gcno"
	for name := range p.entry.Load().files {
		if name == want || strings.TrimPrefix(name, "program-") == want {
			return name
		}
	}
	return ""
}

// gcov turns a run's counts into lines. The program wrote them, so gcov gets its sandbox too.
// Counts that cannot be read give no coverage.
func (p *Program) gcov(ctx context.Context, notesName string, counts File) (Coverage, error) {
	notes, err := os.ReadFile(p.entry.Load().path(notesName))
	if err != nil {
		return nil, err
	}
	tool, _ := p.runner.findTool("gcov")
	j := newJob(Limits{Output: 64 << 20})
	j.argv = []string{tool, "--json-format", "--stdout", "--relative-only", asArgument(counts.Name)}
	j.files = []File{{Name: notesName, Data: notes}, counts}
	result, err := p.runner.execute(ctx, j)
	var report struct {
		Files []struct {
			File  string
			Lines []struct {
				Number int `json:"line_number"`
				Count  int64
			}
		}
	}
	if readable := result.OK() && json.Unmarshal(result.Stdout, &report) == nil; !readable {
		return nil, err
	}
	coverage := Coverage{}
	for _, file := range report.Files {
		for _, line := range file.Lines {
			if path.Clean(file.File) == p.build.covered && line.Count > 0 {
				coverage[line.Number] = LineUse{Count: coverage[line.Number].Count + line.Count}
			}
		}
	}
	return coverage, nil
}

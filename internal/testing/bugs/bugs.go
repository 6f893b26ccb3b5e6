// Package bugs reads real wrong programs for the benchmarks, from two git repositories:
// appmlk/ConDefects, which has wrong submissions to AtCoder with their authors' fixes, and
// likr/atcoder, which has the samples. These are other people's programs: run them in the sandbox.
package bugs

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"go.yaml.in/yaml/v4"
)

// A Set is the two repositories' git directories.
type Set struct{ Defects, Samples string }

// A Bug is one wrong submission.
type Bug struct {
	Task     string // such as "abc300_c"
	Language string // "Python" or "Java"
	ID       string
	others   []string // the other submissions to the task
}

func (b Bug) String() string { return b.Task + "-" + b.ID }

var (
	faultyPath  = regexp.MustCompile(`(?m)^Code/(\w+)/(\w+)/(\d+)/faultyVersion`)
	evenContest = regexp.MustCompile(`[02468]_`)
)

// List returns the bugs in a language whose task has samples and another submission. Only
// contests with an even number are taken, which leaves the rest for a fair trial, unless odd
// is set. One bug of each task comes first, then a second, so that any first few are varied.
func (s Set) List(ctx context.Context, language string, odd bool) ([]Bug, error) {
	defects, err := git(ctx, s.Defects, "ls-tree", "-r", "--name-only", "HEAD", "Code")
	if err != nil {
		return nil, err
	}
	samples, err := git(ctx, s.Samples, "ls-tree", "-r", "--name-only", "HEAD")
	if err != nil {
		return nil, err
	}
	byTask := map[string][]string{}
	for _, m := range faultyPath.FindAllStringSubmatch(defects, -1) {
		if m[2] == language && evenContest.MatchString(m[1]) != odd && strings.Contains(samples, samplesPath(m[1])) {
			byTask[m[1]] = append(byTask[m[1]], m[3])
		}
	}
	var all []Bug
	rank := map[string]int{}
	for _, task := range slices.Sorted(maps.Keys(byTask)) {
		for i, id := range byTask[task] {
			if others := slices.Concat(byTask[task][i+1:], byTask[task][:i]); len(others) > 0 {
				all, rank[id] = append(all, Bug{task, language, id, others}), i
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Bug) int { return cmp.Compare(rank[a.ID], rank[b.ID]) })
	return all, nil
}

func samplesPath(task string) string { return strings.Replace(task, "_", "/testcases/", 1) + ".yml" }

// Files are the paths of what [Set.Write] wrote, with what else is known of the bug.
type Files struct {
	Faulty, Mended string
	// References are the mended programs of up to three other authors. A few are wrong.
	References []string
	Samples    string  // a folder
	Line       int     // of the fault
	Tolerance  float64 // or 0 if outputs are compared exactly
}

// Write puts a bug's programs and its task's samples in a folder.
func (s Set) Write(ctx context.Context, b Bug, folder string) (f Files, err error) {
	ending := map[string]string{"Python": ".py", "Java": ".java"}[b.Language]
	read := func(id, name string) (text string) {
		if err == nil {
			text, err = git(ctx, s.Defects, "show", "HEAD:"+path.Join("Code", b.Task, b.Language, id, name))
		}
		return text
	}
	write := func(name, text string) string {
		name = filepath.Join(folder, name)
		err = cmp.Or(err, os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666))
		return name
	}
	faulty, mended := read(b.ID, "faultyVersion"+ending), read(b.ID, "correctVersion"+ending)
	f.Faulty, f.Mended = write("faulty/Main"+ending, faulty), write("mended/Main"+ending, mended)
	f.Line, _ = strconv.Atoi(strings.TrimSpace(read(b.ID, "faultLocation.txt")))
	if edits := udiff.Lines(faulty, mended); f.Line == 0 && len(edits) > 0 { // the set gives no line for some
		f.Line = 1 + strings.Count(faulty[:edits[0].Start], "\n")
	}
	for _, id := range b.others[:min(len(b.others), 3)] {
		if other := read(id, "correctVersion"+ending); !sameAuthor(mended, other) {
			f.References = append(f.References, write(id+"/Main"+ending, other))
		}
	}
	if err != nil {
		return f, err
	}

	var suite struct {
		Match any
		Cases []struct{ In, Out string }
	}
	text, err := git(ctx, s.Samples, "show", "HEAD:"+samplesPath(b.Task))
	err = cmp.Or(err, yaml.Unmarshal([]byte(text), &suite))
	if _, isName := suite.Match.(string); !isName {
		f.Tolerance = 1e-6
	}
	f.Samples = filepath.Join(folder, "samples")
	for i, c := range suite.Cases {
		write(fmt.Sprintf("samples/%d.in", i+1), c.In)
		write(fmt.Sprintf("samples/%d.out", i+1), c.Out)
	}
	return f, err
}

// sameAuthor guesses from the lines that two programs share, since the set names no authors.
func sameAuthor(a, b string) bool {
	lines, shared := strings.Split(a, "\n"), 0
	for _, line := range lines {
		if line = strings.TrimSpace(line); len(line) > 5 && strings.Contains(b, line) {
			shared++
		}
	}
	return 2*shared > len(lines)
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	out, err := exec.CommandContext(ctx, "git", append([]string{"--git-dir", dir}, args...)...).Output()
	if err != nil {
		return "", fmt.Errorf("git %s in %s: %w", strings.Join(args, " "), dir, err)
	}
	return string(out), nil
}

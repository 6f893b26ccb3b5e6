package program

import (
	"context"
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
)

// Coverage says which lines of a program's [Program.OwnSource] ran, by their numbers.
type Coverage map[int]LineUse

// A LineUse is what one line did in a run.
type LineUse struct {
	Count int64
	Time  time.Duration // with the library's work for it; only Python's tool measures it
	// Overflows is true if a whole number overflowed there. Only Java's tool looks for that.
	Overflows bool
}

var (
	//go:embed support/coverage.h
	coverageC []byte
	//go:embed support/coverage.py
	coveragePython []byte
	//go:embed support/ArchiveCoverage.java
	coverageJava []byte
)

// What the files in support have in common.
const (
	coverageFile = "archive-coverage.txt" // a line's number, and the fields of its LineUse
	stoppedExit  = 124                    // the program's time was up
)

// OwnSource returns the person's source file: the one that is started, unless the problem
// added that. It has no name if the program is a command, or is started by a script.
func (p *Program) OwnSource() (own File) {
	for _, f := range p.Sources() {
		b := p.build
		if !hasFile(b.included, f.Name) && slices.Contains(b.sources, asArgument(f.Name)) && (own.Name == "" || f.Name == b.main) {
			own = f
		}
	}
	return own
}

// WithCoverage returns the program built so that each of its results has the [Coverage],
// even after a crash or a time-out. It runs several times more slowly.
// The program is nil if the language has no tool for that, or the tool is not installed.
func (p *Program) WithCoverage(ctx context.Context) (*Program, error) {
	own := p.OwnSource().Name
	if own == "" {
		return nil, nil
	}
	b, l := *p.build, *p.build.language
	add := func(name string, data []byte) {
		b.files, b.sources = append(slices.Clip(b.files), File{Name: name, Data: data}), append(slices.Clip(b.sources), name)
	}
	switch l.id {
	case "c", "cpp":
		if _, ok := p.runner.findTool("gcov"); !ok {
			return nil, nil
		}
		support := coverageC
		if b.startsWithAllHeaders() { // they are precompiled only if every source does
			support = append([]byte(allHeaders), support...)
		}
		add("archive-coverage."+l.id, support)
		l.Build = append(slices.Clip(l.Build), "-O0", "--coverage")
		l.Env = append(slices.Clip(l.Env), "GCOV_PREFIX=.", "GCOV_PREFIX_STRIP=999")
	case "python":
		if own != b.main {
			return nil, nil
		}
		b.main, l.Build = "archive-coverage.py", nil
		add(b.main, coveragePython)
		l.Env = append(slices.Clip(l.Env), "ARCHIVE_SOURCE="+own)
	case "java":
		const asm = "--add-exports=java.base/jdk.internal.org.objectweb.asm"
		exports := words{asm + "=ALL-UNNAMED", asm + ".tree=ALL-UNNAMED"}
		l.Build, l.Run = slices.Concat(l.Build, exports), slices.Concat(l.Run[:1], exports, words{"-XX:TieredStopAtLevel=1"}, l.Run[1:])
		l.Env = append(slices.Clip(l.Env), "ARCHIVE_SOURCE="+path.Base(own), "ARCHIVE_CLASS="+b.class)
		b.class = "ArchiveCoverage"
		add(b.class+".java", coverageJava)
	default:
		return nil, nil
	}
	b.covered = own
	covered, err := p.runner.buildWith(ctx, &b, &l)
	if isRefusal(err) {
		return nil, nil
	}
	return covered, err
}

// runCovered has the program stop itself when its time is up, so that it can save its counts.
func (p *Program) runCovered(ctx context.Context, request Request) (Result, error) {
	limits := request.Limits.withDefaults()
	j := newJob(limits)
	j.env = []string{fmt.Sprint("ARCHIVE_STOP_MS=", limits.CPU.Milliseconds()+1)}
	j.limits.CPU, j.limits.Wall = limits.CPU+time.Second, limits.Wall+time.Second
	notes := p.gcovNotes()
	saved := coverageFile
	if notes != "" {
		saved = stem(notes) + ".gcda"
	}
	request.Collect = append(slices.Clip(request.Collect), saved)
	result, err := p.run(ctx, request, j)
	if result.Status == Exited && result.ExitCode == stoppedExit {
		result.setStatus(TimeLimit, limits)
	}
	counts := result.Files[saved]
	if delete(result.Files, saved); err != nil || counts == nil {
		return result, err
	}
	if notes != "" {
		result.Coverage, err = p.gcov(ctx, notes, File{Name: saved, Data: counts})
		return result, err
	}
	result.Coverage = Coverage{}
	for text := range strings.Lines(string(counts)) {
		var line int
		var use LineUse
		if n, _ := fmt.Sscan(text, &line, &use.Count, &use.Time, &use.Overflows); n >= 2 && use.Count > 0 {
			result.Coverage[line] = use
		}
	}
	return result, nil
}

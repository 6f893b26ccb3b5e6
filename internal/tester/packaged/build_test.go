//go:build unix

package packaged

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/program"
)

func TestAnIncludedFileNeverReplacesAPersonsFile(t *testing.T) {
	t.Parallel()
	p := loadProblem(t, maximum().With(icpctest.Files{
		"include/c/main.c":        "int solve(void);\nint main(void) { return solve(); }\n",
		"include/python3/main.py": "import solution\n",
		"include/java/Main.java":  "public class Main {}\n",
	}))
	build := func(name, text string) error {
		_, err := p.Build(t.Context(), program.Source{Name: name, Files: []program.File{{Name: name, Data: []byte(text)}}})
		return err
	}
	for name, text := range map[string]string{"main.py": "print(1)\n", "mine.java": "public class Main { int mine; }\n"} {
		if refusal, ok := errors.AsType[*program.CompileError](build(name, text)); !ok || !strings.Contains(refusal.Output, "problem adds") {
			t.Errorf("%s: %v", name, refusal)
		}
	}
	err := build("main.c", "int solve(void) { return 0; }\n")
	if errors.As(err, new(*program.MissingCompilerError)) && os.Getenv("CI") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Error(err)
	}
}

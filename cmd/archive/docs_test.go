package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

const checkout = "../.."

// eachDoc runs a subtest with the text of the README, and of each file in docs.
func eachDoc(t *testing.T, test func(t *testing.T, path, text string)) {
	paths, _ := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	for _, path := range append(paths, filepath.Join(checkout, "README.md")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			test(t, path, string(text))
		})
	}
}

// tiesToTheHighest is the program that the docs call ./mine.
func tiesToTheHighest() {
	input, _ := io.ReadAll(os.Stdin)
	cases, _ := puzzle.Parse(problems[0], puzzle.NewReader(input))
	answer := problems[0].(puzzle.Diagnoser).Mistakes()[0].Variants[0]()
	for _, c := range cases {
		fmt.Print(answer(c))
	}
}

// TestTheDocsSessions runs each doc's console blocks in one folder. What a
// command prints must be what the doc shows, where "..." stands for anything.
func TestTheDocsSessions(t *testing.T) {
	mine, err := exec.LookPath("mine")
	if _, noShell := exec.LookPath("sh"); noShell != nil || err != nil {
		t.Skip("the docs' sessions need a POSIX shell")
	}
	eachDoc(t, func(t *testing.T, path, text string) {
		folder := t.TempDir()
		solvers, _ := filepath.Abs(filepath.Join(checkout, "solvers"))
		data, _ := filepath.Abs("testdata")
		links := map[string]string{"solvers": solvers, "mine": mine, "mine.cpp": filepath.Join(data, "mine.cpp")}
		if filepath.Base(path) == "README.md" {
			for _, name := range []string{"mine.cpp", "brute.py", "samples"} {
				links[name] = filepath.Join(data, "readme", name)
			}
		}
		for name, target := range links {
			if err := os.Symlink(target, filepath.Join(folder, name)); err != nil {
				t.Skip("the docs' sessions need symbolic links: ", err)
			}
		}
		for _, block := range regexp.MustCompile("(?s)```console(\n.*?)\n```").FindAllStringSubmatch(text, -1) {
			for _, exchange := range strings.Split(block[1], "\n$ ")[1:] {
				line, shown, _ := strings.Cut(exchange, "\n")
				// Neither a busy machine nor chance may change the result.
				steady := strings.NewReplacer(" -- ./mine", " --time-limit 1m -- ./mine", "archive stress ", "archive stress --seed 1 --for 1h ")
				cmd := exec.Command("sh", "-c", steady.Replace(line))
				for ending, program := range map[string]string{".cpp": "g++", ".py": "python3"} {
					if _, err := exec.LookPath(program); err != nil && strings.Contains(line, ending) && os.Getenv("CI") == "" {
						t.Skip("this doc's session needs ", program)
					}
				}
				cmd.Dir, cmd.Env = folder, append(os.Environ(), "ARCHIVE_CACHE="+filepath.Join(folder, "cache"))
				printed, _ := cmd.CombinedOutput() // a failure shows in what it prints
				pattern := strings.ReplaceAll(regexp.QuoteMeta(measured.ReplaceAllString(shown, "...")), `\.\.\.`, ".*")
				if !regexp.MustCompile(`(?s)^` + pattern + `\n?$`).Match(printed) {
					t.Errorf("$ %s\n%s\nbut the doc shows:\n%s", line, printed, shown)
				}
			}
		}
	})
}

// measured matches what differs from run to run: a test's time and memory, and how
// many inputs the shrinker tried.
var measured = regexp.MustCompile(`(?m) +\d+ ms +[\d.]+ MiB$|\d+ answers match`)

var (
	commandLine = regexp.MustCompile("(?m)(?:^[ $]*|`|\\| |/)archive ([a-z][^`\n|<>#]*)")
	flagName    = regexp.MustCompile(`\B--([a-z][a-z-]*)`)
)

// checkCommandLines checks that the commands and flags in a text exist.
func checkCommandLines(t *testing.T, text string) {
	t.Helper()
	for _, line := range commandLine.FindAllStringSubmatch(text, -1) {
		own, _, _ := strings.Cut(line[1], " -- ")
		root := rootCommand()
		root.InitDefaultCompletionCmd()
		cmd, _, err := root.Find(strings.Fields(own))
		if err != nil && strings.HasPrefix(line[0], "archive") {
			continue // a sentence that wraps before the word
		} else if err != nil {
			t.Errorf("archive %s: %v", own, err)
			continue
		}
		cmd.InitDefaultHelpFlag()
		for _, flag := range flagName.FindAllStringSubmatch(own, -1) {
			if cmd.Flag(flag[1]) == nil {
				t.Errorf("archive %s: there is no --%s", own, flag[1])
			}
		}
	}
}

func TestTheDocsNameOnlyWhatExists(t *testing.T) {
	eachDoc(t, func(t *testing.T, path, text string) {
		checkCommandLines(t, text)
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(?:#([^)]+))?\)`).FindAllStringSubmatch(text, -1) {
			target, err := os.ReadFile(filepath.Join(filepath.Dir(path), link[1]))
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(link[2], "-", "[ -]"))
			if err != nil || link[2] != "" && !heading.Match(target) {
				t.Errorf("the link %s leads nowhere", link[0][1:])
			}
		}
	})
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var check func(cmd *cobra.Command)
	check = func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		checkCommandLines(t, cmd.Example)
		for _, child := range cmd.Commands() {
			check(child)
		}
	}
	check(rootCommand())
}

package program

import (
	"strings"
	"testing"
	"time"
)

func quick(input string, args ...string) Request {
	return Request{Quick: true, Stdin: strings.NewReader(input), Args: args, Limits: Limits{Memory: 128 << 20, Output: 1000}}
}

func wantServer(t *testing.T, p *Program) {
	t.Helper()
	if p.servers.unfit.Load() {
		t.Error("the run was an ordinary one")
	}
}

func TestAQuickRunIsLikeAnOrdinaryOne(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		original := mustBuild(t, r, source("a.py", "import sys, collections"))
		for _, original := range append(original.Alternatives(), original) {
			for _, text := range []string{
				"print(input(), __name__, __file__[-4:])",
				"import sys\nprint(sys.argv[1:], sys.stdin.buffer.read(), open('/dev/stdin').read())",
				"import os\nos.write(1, os.read(0, os.fstat(0).st_size))",
				"import sys\nprint(repr(sys.stdin.read())); sys.stdin.seek(0); sys.stdout.close()",
				"import collections\nprint(hasattr(collections, 'x')); collections.x = 1",
				"out = open(1, 'w')\ndef f(): out.write('unflushed')\nf()",
				"import atexit, threading, time\natexit.register(print, 2)\nthreading.Thread(target=lambda: time.sleep(0.01) or print(1)).start()",
				"import os\nif os.fork(): os.wait()\nprint(1)",
				"print(1); exit(3)",
				"import sys; sys.exit('why')",
				"def f(): return [][0]\nf()",
				"if:",
			} {
				p, err := original.Edit(t.Context(), "a.py", []byte(text))
				check(t, err)
				request := quick("é 1\r\n2\n", "x", "")
				request.Quick = false
				want := mustRun(t, p, request)
				for range 2 {
					got := mustRun(t, p, quick("é 1\r\n2\n", "x", ""))
					if got.Detail != want.Detail || string(got.Stdout) != string(want.Stdout) || lastLine(got.Stderr) != lastLine(want.Stderr) {
						t.Errorf("%s, %s:\ngot  %s %q %s\nwant %s %q %s", p.Runtime(), text, got.Detail, got.Stdout, got.Stderr, want.Detail, want.Stdout, want.Stderr)
					}
				}
			}
			wantServer(t, original)
		}
	})
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

const quickBehaviours = `#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
int runs;
int main() {
	switch (getchar()) {
	case 't': while (clock() < 5 * CLOCKS_PER_SEC) {} break;
	case 's': sleep(30); break;
	case 'm': { volatile char *p = malloc(150 << 20); for (int i = 0; i < 150 << 20; i += 4096) p[i] = 1; break; }
	case 'o': printf("%2000d", 1); break;
	case 'a': abort();
	case 'f': if (!access("left", F_OK)) return 1; fopen("left", "w");
	}
	printf("%d", ++runs);
}`

func TestAQuickRunKeepsItsLimitsAndLeavesNothing(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		p := mustBuild(t, r, source("a.c", quickBehaviours))
		for input, want := range map[string]Status{"t": TimeLimit, "s": WallLimit, "m": MemoryLimit, "o": OutputLimit, "a": Signalled} {
			request := quick(input)
			switch want {
			case TimeLimit:
				request.Limits.CPU = 50 * time.Millisecond
			case WallLimit:
				request.Limits.Wall = 100 * time.Millisecond
			}
			wantStatus(t, mustRun(t, p, request), want)
			wantOutput(t, mustRun(t, p, quick("")), "1")
		}
		wantServer(t, p)
		for range 2 {
			wantOutput(t, mustRun(t, p, quick("f")), "1")
		}
	})
}

func TestAQuickRunOutlivesItsServer(t *testing.T) {
	p := mustBuild(t, newRunner(t, Options{}, ""), source("a.py", "print(input())")).Plain()
	wantOutput(t, mustRun(t, p, quick("1")), "1\n")
	for _, server := range p.servers.idle {
		server.stop()
	}
	wantOutput(t, mustRun(t, p, quick("2")), "2\n")
}

package program

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

func interact(t testing.TB, program, validator *Program, keep int) Exchange {
	t.Helper()
	request := Request{Limits: Limits{Wall: time.Minute}}
	exchange, err := Interact(t.Context(), Interaction{
		Program: Party{program, request}, Validator: Party{validator, request}, Keep: keep,
		Accepts: func(validator Result) bool { return validator.ExitCode == 42 },
	})
	check(t, err)
	return exchange
}

// outcome reads an exchange in the order in which a judge does.
func outcome(e Exchange) string {
	switch {
	case e.Deadlock:
		return "deadlock"
	case e.ProgramFailedFirst:
		return "first " + e.Program.Detail
	case e.Validator.ExitCode != 42:
		return "validator " + e.Validator.Detail
	}
	return "then " + e.Program.Detail
}

func TestWhoFailsFirstGoesByCause(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		for _, c := range []struct{ program, validator, want string }{
			{`read a; echo $a`, `echo 1; read a; cat; exit 42`, "then exit status 0"},
			{`cat /dev/stdin; exit 3`, `echo 1; read a; exit 42`, "then exit status 3"},
			{`exit 3`, `sleep 0.1; seq 100000; read a; exit 43`, "first exit status 3"},
			{`echo wrong; exit 3`, `read a; sleep 0.1; exit 43`, "validator exit status 43"},
			{`read a; exit 3`, `echo -1; sleep 0.1; exit 43`, "validator exit status 43"},
			{`sleep 50`, `exit 43`, "validator exit status 43"},
			{`seq 100000`, `exit 42`, "then exit status 0"},
			{`read a`, `read a`, "deadlock"},
			{`exec seq 1000000`, `exec seq 1000000`, "deadlock"},
			{`sleep 0.1; echo 1; read a`, `read a; sleep 0.1; echo 2; exit 42`, "then exit status 0"},
			{`read a; read b || echo $a`, `echo 1; exec >&-; read a; exit 42`, "then exit status 0"},
		} {
			for _, keep := range []int{0, 100} {
				if got := outcome(interact(t, shell(t, r, c.program), shell(t, r, c.validator), keep)); got != c.want {
					t.Errorf("%s with %s, keeping %d: %s, want %s", c.program, c.validator, keep, got, c.want)
				}
			}
		}
	})
}

func TestTranscriptIsInOrderAndBounded(t *testing.T) {
	r := newRunner(t, Options{}, "")
	e := interact(t, shell(t, r, `while read a; do printf =; echo $a; done`),
		shell(t, r, `for i in $(seq 200); do echo $i; read a; done; exit 42`), 11)
	var got strings.Builder
	for _, m := range e.Transcript {
		fmt.Fprintf(&got, "%v %q ", m.FromProgram, m.Text)
	}
	if want := `false "1\n" true "=1\n" false "2\n" true "=2\n" false "3" `; got.String() != want || !e.Truncated || !e.Program.OK() {
		t.Errorf("got %s, want %s; %+v", &got, want, e)
	}
}

func TestUnbufferedShowsAMissingFlush(t *testing.T) {
	r := newRunner(t, Options{}, "")
	validator := shell(t, r, `read a; echo 2; exit 42`)
	for name, text := range map[string]string{
		"a.c":   "#include <stdio.h>\nint main() { puts(\"1\"); getchar(); }",
		"a.cpp": "#include <iostream>\nusing namespace std; int main() { ios::sync_with_stdio(0); cin.tie(0); cout << \"1\\n\"; cin.get(); }",
		"a.py":  "import sys\nprint(1)\nsys.stdin.readline()",
	} {
		p := mustBuild(t, r, source(name, text))
		unbuffered, err := p.Unbuffered(t.Context())
		check(t, err)
		if before, after := outcome(interact(t, p, validator, 0)), outcome(interact(t, unbuffered, validator, 0)); before != "deadlock" || after != "then exit status 0" {
			t.Errorf("%s: %s, and unbuffered %s", name, before, after)
		}
	}
}

func TestAProgramMayBeStoppedBeforeItHasStarted(t *testing.T) {
	r := newRunner(t, Options{Sandbox: true}, "")
	stopped := &party{other: new(party), in: new(link), out: new(link)}
	stopped.stopped.Store(true) // as when the validator rejects at once
	check(t, errors.Join(stopped.in.open(nil), stopped.out.open(nil)))
	defer stopped.in.close()
	defer stopped.out.close()
	j := newJob(Limits{})
	j.party = stopped
	slowToCopy := Request{Files: []File{{Name: "large", Data: make([]byte, 64<<20)}}}
	if result, err := shell(t, r, "read a").run(t.Context(), slowToCopy, j); err != nil || result.Status != Stopped {
		t.Errorf("got %q and %v", result.Status, err)
	}
}

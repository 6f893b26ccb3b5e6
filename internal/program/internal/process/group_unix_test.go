//go:build unix

package process

import (
	"testing"
	"time"
)

// Linux takes this path only where ptrace is not allowed.
func TestRunGroup(t *testing.T) {
	for script, want := range map[string]Exit{
		"exit 3":                     {Code: 3},
		"kill -TERM $$":              {Code: -1, Signal: "SIGTERM"},
		`[ "$(ulimit -s)" = 20480 ]`: {},
		"sleep 30":                   {Code: -1, Signal: "SIGKILL"},
	} {
		got, err := runGroup(t.Context(), Spec{
			Argv: []string{"sh", "-c", script}, Stack: 20 << 20,
			Exceeded: func(u Usage) bool { return want.Signal == "SIGKILL" && u.Wall > 20*time.Millisecond },
		})
		if err != nil || got.Code != want.Code || got.Signal != want.Signal {
			t.Errorf("%s: got %+v, %v; want %+v", script, got, err, want)
		}
	}
}

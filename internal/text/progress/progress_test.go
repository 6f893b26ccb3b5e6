package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// line returns what a terminal would show after the text.
func line(text string) string {
	shown := ""
	for part := range strings.SplitSeq(text, "\r") {
		shown = part + shown[min(len(part), len(shown)):]
	}
	return strings.TrimRight(shown, " ")
}

func TestBar(t *testing.T) {
	for total, want := range map[int]string{
		0: "solving 1 2s",
		4: "solving [######                  ] 1/4 2s",
	} {
		synctest.Test(t, func(t *testing.T) {
			var terminal strings.Builder
			bar := start(&terminal, "solving", total)
			bar.Add(1)
			time.Sleep(2*time.Second + interval/2)
			bar.Above(func() {
				text := terminal.String()
				if line(text) != "" || !strings.Contains(text, "\r"+want+"\r") {
					t.Errorf("wrote %q, want %q drawn and then erased", text, want)
				}
			})
			time.Sleep(time.Second)
			bar.Done()
			time.Sleep(time.Second)
			if got := line(terminal.String()); got != "" {
				t.Errorf("a finished bar left %q", got)
			}
		})
	}
}

func TestBarIsSilentOffATerminal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var file strings.Builder
		bar := New(&file, "solving", 2)
		bar.Add(1)
		time.Sleep(time.Second)
		bar.Done()
		if file.Len() > 0 {
			t.Errorf("wrote %q", file.String())
		}
	})
}

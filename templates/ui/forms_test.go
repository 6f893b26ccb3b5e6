package ui_test

import (
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/templates/ui"
)

func TestMessage(t *testing.T) {
	for text, want := range map[string]string{
		"delete that line, or keep it with --from grid": "Delete that line, or keep it with Format set to “grid”.",
		"give it to `archive submit`":                   "Give it to <code>archive submit</code>.",
		"`<b>` is no colour":                            "`&lt;b&gt;` is no colour.",
	} {
		var got strings.Builder
		if err := ui.Message(text).Render(t.Context(), &got); err != nil || got.String() != want {
			t.Errorf("%s gives %s (%v)", text, &got, err)
		}
	}
}

package main

import (
	"runtime/debug"
	"strings"
	"testing"
)

func TestVersionTellsTheCommit(t *testing.T) {
	for want, info := range map[string]debug.BuildInfo{
		"archive (devel), commit unknown,":          {},
		"archive (devel), commit abc with changes,": {Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "abc"}, {Key: "vcs.modified", Value: "true"}}},
		"commit 0123456789ab,":                      {Main: debug.Module{Version: "v0.0.0-20260331120000-0123456789ab"}},
	} {
		if got := describeBuild(&info); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

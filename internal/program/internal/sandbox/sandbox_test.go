package sandbox

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
)

func TestAdviceNamesAppArmorOnlyWhereItIsTheCause(t *testing.T) {
	defer func(path string) { appArmorSwitch = path }(appArmorSwitch)
	appArmorSwitch = filepath.Join(t.TempDir(), "switch")
	for setting, want := range map[string]bool{"0\n": false, "1\n": true} {
		if err := os.WriteFile(appArmorSwitch, []byte(setting), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := Advice(process.ErrNotStarted); strings.Contains(got, "AppArmor") != want {
			t.Errorf("with the switch at %q: %q", setting, got)
		}
		if got := Advice(os.ErrNotExist); got != "" {
			t.Errorf("without bubblewrap: %q", got)
		}
	}
}

package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
	"golang.org/x/mod/module"
)

// A release sets these with the linker's -X flag. Any other build has what the
// go command recorded.
var version, commit string

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version, and the commit that it was built from",
		Example: "  archive version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), thisBuild())
			return err
		},
	}
}

func thisBuild() string {
	info, _ := debug.ReadBuildInfo()
	return describeBuild(cmp.Or(info, &debug.BuildInfo{}))
}

func describeBuild(info *debug.BuildInfo) string {
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	// A module fetched by "go install" has no repository, but an untagged one's
	// version ends in its commit.
	fromVersion, _ := module.PseudoVersionRev(info.Main.Version)
	revision := cmp.Or(commit, settings["vcs.revision"], fromVersion, "unknown")
	if settings["vcs.modified"] == "true" {
		revision += " with changes"
	}
	return fmt.Sprintf("archive %s, commit %s, %s %s/%s",
		cmp.Or(version, info.Main.Version, "(devel)"), revision, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

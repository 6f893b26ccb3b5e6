package main

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// readFlagsFromEnv gives each of a command's flags a variable, such as
// ARCHIVE_ADDR for --addr, which counts when the flag is not given. Call it
// after the flags are added.
func readFlagsFromEnv(cmd *cobra.Command) {
	variables := map[*pflag.Flag]string{}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		variables[flag] = "ARCHIVE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		flag.Usage += " [$" + variables[flag] + "]"
	})
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		for flag, name := range variables {
			if value := os.Getenv(name); value != "" && !flag.Changed && cmd.Flags().Set(flag.Name, value) != nil {
				err = errors.Join(err, usageErrorf("%s cannot be %q: see --%s in 'archive %s --help'", name, value, flag.Name, cmd.Name()))
			}
		}
		return err
	}
}

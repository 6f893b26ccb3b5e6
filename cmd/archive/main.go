// Command archive judges, keeps and explains inputs for contest puzzles.
// Run "archive help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/solvers"
)

// problems is what every command can work on.
var problems = solvers.All()

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first Ctrl-C asks a command to finish; the second ends it at once.
	context.AfterFunc(ctx, stop)

	root, started := rootCommand(), false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		// Cobra makes these checks only after this hook.
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}
	args, usageStatus := forTestlib(os.Args[1:])
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if !started {
		err = exitError{usageStatus, fmt.Errorf("%w\nRun '%s --help' for usage.", err, cmd.CommandPath())} //nolint:revive,staticcheck // a whole message, never wrapped
	}
	if err.Error() != "" {
		fmt.Fprintln(os.Stderr, "archive:", err)
	}
	return exitStatus(err)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "archive",
		Short: "Judge, keep and explain inputs for contest puzzles",
		Long: `Judge, keep and explain inputs for contest puzzles.

A FILE may be - or absent for standard input. Results go to standard output, and
notes to standard error. The exit status is 0 when done, 1 for a wrong answer or
another failure, and 2 for malformed input or usage.`,
		Example:       "  archive serve\n  archive judge floodit boards.in",
		Version:       thisBuild(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	addGroup(root, "Test a program:", append(programCommands(), listenCommand())...)
	addGroup(root, "Use an archive:",
		serveCommand(),
		problemCommand(),
		contestCommand(),
		submitCommand(),
		attemptCommand(),
		exportCommand(),
		importCommand(),
		userCommand(),
		workerCommand(),
	)
	addGroup(root, "Work on files:",
		judgeCommand(),
		convertCommand(),
		validateCommand(),
		checkCommand(),
		genCommand(),
	)
	addGroup(root, "Find the best answers:", solveCommand(), scoreCommand())
	addGroup(root, "Look after an archive:",
		backupCommand(),
		verifyCommand(),
		rejudgeCommand(),
	)
	root.SetVersionTemplate("{{.Version}}\n")
	root.AddCommand(versionCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

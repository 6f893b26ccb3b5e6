// Command apicheck lists the changes to a module that would break a Go program
// written against an earlier copy of it. It exits 1 if there are any.
//
//	apicheck OLD_FOLDER NEW_FOLDER
//
// The rules are those of golang.org/x/exp/apidiff, which compares one package at
// a time. It would not look inside a type of an internal package that an
// importable one hands out, and it would take a type that has moved behind an
// alias for another type. So apicheck first merges each copy of the module into
// a single package.
package main

import (
	"errors"
	"fmt"
	"go/types"
	"os"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: apicheck OLD_FOLDER NEW_FOLDER")
		os.Exit(2)
	}
	changes, err := breakingChanges(os.Args[1], os.Args[2])
	if err != nil {
		fmt.Fprintln(os.Stderr, "apicheck:", err)
		os.Exit(2)
	}
	for _, change := range changes {
		fmt.Println(change)
	}
	if len(changes) > 0 {
		os.Exit(1)
	}
}

func breakingChanges(oldFolder, newFolder string) ([]string, error) {
	before, err := load(oldFolder)
	if err != nil {
		return nil, err
	}
	after, err := load(newFolder)
	if err != nil {
		return nil, err
	}
	var changes []string
	for _, change := range apidiff.Changes(before, after).Changes {
		if !change.Compatible {
			changes = append(changes, strings.TrimPrefix(change.Message, exportedPrefix))
		}
	}
	slices.Sort(changes)
	return changes, nil
}

// load returns the importable packages of the module in a folder, merged.
func load(folder string) (*types.Package, error) {
	const mode = packages.NeedName | packages.NeedTypes | packages.NeedModule
	loaded, err := packages.Load(&packages.Config{Dir: folder, Mode: mode}, "./...")
	switch {
	case err != nil:
		return nil, err
	case packages.PrintErrors(loaded) > 0:
		return nil, errors.New(folder + " does not compile")
	case len(loaded) == 0:
		return nil, errors.New(folder + " holds no Go package")
	}
	m := newMerger(loaded[0].Module.Path)
	for _, p := range loaded {
		if p.Name != "main" && !slices.Contains(strings.Split(p.PkgPath, "/"), "internal") {
			m.add(p.Types)
		}
	}
	return m.merged, nil
}

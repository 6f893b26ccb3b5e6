package packaged

import (
	"os"
	"os/exec"
	"path"

	"github.com/contestarchive/contest-archive/internal/program"
)

// runnableGrammar turns an input validator that is a grammar into a program. Any other
// source stays as it is.
func runnableGrammar(source program.Source) (program.Source, error) {
	switch path.Ext(source.Name) {
	case ".viva":
		return source, &program.UsageError{Message: "it is written in VIVA, which is not supported"}
	case ".ctd":
		installed, err := exec.LookPath("checktestdata")
		if err != nil {
			return source, &program.UsageError{Message: "it is written in Checktestdata, and the program checktestdata is not installed"}
		}
		// A copy goes with the grammar, since the sandbox may not see where it is installed.
		checker, err := os.ReadFile(installed)
		if err != nil {
			return source, err
		}
		source.Name, source.Files = "checktestdata", []program.File{
			{Name: "grammar.ctd", Data: source.Files[0].Data},
			{Name: "checktestdata", Data: checker},
			{Name: "build", Data: []byte("#!/bin/sh\nchmod +x checktestdata\n")},
			{Name: "run", Data: []byte("#!/bin/sh\nexec \"${0%/*}/checktestdata\" \"${0%/*}/grammar.ctd\"\n")},
		}
	}
	return source, nil
}

package packaged

import (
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
		if _, err := exec.LookPath("checktestdata"); err != nil {
			return source, &program.UsageError{Message: "it is written in Checktestdata, and the program checktestdata is not installed"}
		}
		source.Name, source.Files = "checktestdata", []program.File{
			{Name: "grammar.ctd", Data: source.Files[0].Data},
			{Name: "run", Data: []byte("#!/bin/sh\nexec checktestdata \"${0%/*}/grammar.ctd\"\n")},
		}
	}
	return source, nil
}

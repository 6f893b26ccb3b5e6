package statement

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
)

//go:embed preamble.tex
var preamble string

var errNoPandoc = errors.New("pandoc is not installed")

// pandoc converts a source to HTML. Its sandbox keeps it from every file and
// from the network, and -M bounds its memory.
func (c *converter) pandoc(ctx context.Context, from, source string, args ...string) (string, error) {
	if c.tools.Pandoc == "" {
		return "", errNoPandoc
	}
	args = append([]string{
		"+RTS", "-M96m", "-RTS", "--sandbox", "--quiet", "--from", from, "--to", "html5", "--mathml", "--no-highlight", "--wrap", "none",
	}, args...)
	out, err := run(ctx, c.tools.Pandoc, strings.NewReader(source), args...)
	return string(out), err
}

func (c *converter) markdownByPandoc(ctx context.Context, source string) (string, error) {
	return c.pandoc(ctx, "commonmark+tex_math_dollars+pipe_tables+footnotes+strikeout", markFormulas(markSamples(source)))
}

var (
	// inputOrComment matches comments too, so that an \input in one is passed over.
	inputOrComment  = regexp.MustCompile(`\\(?:input|include)\s*\{([^{}]+)\}|\\[\\%]|%.*`)
	constantCommand = regexp.MustCompile(`\\constant\s*\{([\w.]+)\}`)
	drawing         = regexp.MustCompile(`(?s)\\begin\{tikzpicture\}.*?\\end\{tikzpicture\}`)
)

func (c *converter) latexByPandoc(ctx context.Context, source string) (string, error) {
	source = respell(c.includeFiles(ctx, source))
	source = constantCommand.ReplaceAllStringFunc(source, func(command string) string {
		if value, ok := c.pkg.Constants[constantCommand.FindStringSubmatch(command)[1]]; ok {
			return "{" + value + "}"
		}
		return command
	})
	if drawing.MatchString(source) {
		source = drawing.ReplaceAllLiteralString(source, `\emph{(A drawing is missing here.)}`)
		c.note("A TikZ drawing in the statement is not shown. Save it as a picture, and use \\includegraphics.")
	}

	log, err := os.CreateTemp("", "archive-pandoc-*.json")
	if err != nil {
		return "", err
	}
	defer os.Remove(log.Name())
	log.Close()
	// On one line, so that pandoc's errors have the statement's line numbers.
	macros := strings.ReplaceAll(withoutComments(preamble), "\n", " ") + fmt.Sprintf(
		`\newcommand{\timelimit}{%g}\newcommand{\memorylimit}{%d}`, c.pkg.Limits.Time.Seconds(), c.pkg.Limits.Memory>>20)
	converted, err := c.pandoc(ctx, "latex", macros+source, "--log", log.Name())
	if err == nil {
		c.noteSkipped(log.Name())
	}
	return converted, err
}

// includeFiles puts in the files that \input names, which the sandbox would
// keep from pandoc. Only files from the statement's folder can be named.
func (c *converter) includeFiles(ctx context.Context, source string) string {
	const maxDepth = 3
	size := len(source)
	for range maxDepth {
		source = inputOrComment.ReplaceAllStringFunc(source, func(match string) string {
			name := inputOrComment.FindStringSubmatch(match)[1]
			if name == "" {
				return match
			}
			file, ok := c.find(name, ".tex")
			if size += int(file.Size); ok && size <= maxSource {
				if text, err := c.read(ctx, file); err == nil {
					return text + "\n"
				}
			}
			c.note("The statement includes %s, which is not in its folder or is too large.", name)
			return ""
		})
	}
	return source
}

// find gives the file in the statement's folder that has a name, with or
// without one of the endings.
func (c *converter) find(name string, endings ...string) (problem.File, bool) {
	name = path.Join(c.dir, strings.TrimSpace(name))
	for _, ending := range endings {
		i := slices.IndexFunc(c.pkg.StatementFiles, func(f problem.File) bool {
			return strings.EqualFold(path.Ext(f.Path), ending) && (strings.EqualFold(f.Path, name) || strings.EqualFold(f.Path, name+ending))
		})
		if i >= 0 {
			return c.pkg.StatementFiles[i], true
		}
	}
	return problem.File{}, false
}

var commandWithText = regexp.MustCompile(`^\\([a-zA-Z]+)\*?\s*(?:\[[^\]]*\])?\{[^}]`)

// layoutCommands take arguments, but no text is lost when they are skipped.
var layoutCommands = strings.Fields(`begin end label vspace hspace setlength addtolength setcounter addtocounter usepackage
	usetikzlibrary documentclass pagestyle thispagestyle cline phantom hphantom vphantom graphicspath definecolor lstset captionsetup`)

// noteSkipped notes the commands that pandoc left out with their text.
func (c *converter) noteSkipped(log string) {
	var entries []struct{ Type, Contents string }
	if data, err := os.ReadFile(log); err != nil || json.Unmarshal(data, &entries) != nil {
		return
	}
	for _, entry := range entries {
		match := commandWithText.FindStringSubmatch(entry.Contents)
		if entry.Type == "SkippedContent" && match != nil && !slices.Contains(layoutCommands, match[1]) {
			c.note("The statement uses \\%s, which pandoc does not know, so its text is not shown.", match[1])
		}
	}
}

package cause

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// extraText returns what the program printed besides the whole answer: lines of its own,
// and prompts in front of the answer's lines. It returns none if the answer is not there.
func (w Wrong) extraText() (extra []string) {
	expected := tidyLines(w.Expected)
	for _, line := range slices.Backward(tidyLines(w.Given)) {
		if last := len(expected) - 1; last >= 0 {
			if rest, ok := strings.CutSuffix(line, expected[last]); ok && (rest == "" || promptEnd.MatchString(rest)) {
				expected, line = expected[:last], strings.TrimSpace(rest)
			}
		}
		if line != "" {
			extra = append(extra, line)
		}
	}
	if slices.Reverse(extra); len(expected) > 0 {
		return nil
	}
	return extra
}

func tidyLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

var (
	promptEnd = regexp.MustCompile(`\pL.*[:=?>] ?$|\pL{2} $|^>+ ?$`)
	chatter   = regexp.MustCompile(`(?i)\pL ?[:=?]|\b(enter|debug|input|here)\b|^\[.*\]$`)
	phrase    = regexp.MustCompile(`\pL[\pL ]*\pL`)
)

// FindPrompt looks for text around an answer that is otherwise right, in all the wrong
// outputs of a program. A second answer, such as "No" after "Yes", is a fault in the logic.
// So if the program passes any input, the text must look like a prompt or like debugging.
func (s Source) FindPrompt(wrongs []Wrong, passesAny bool) (Cause, bool) {
	extra := wrongs[0].extraText()
	if !all(wrongs, func(w Wrong) bool { return len(w.extraText()) > 0 && strings.TrimSpace(w.Expected) != "" }) {
		return Cause{}, false
	}
	isAnswer := func(text string) bool {
		return slices.ContainsFunc(wrongs, func(w Wrong) bool {
			return strings.ContainsFunc(text, unicode.IsLetter) && slices.Contains(tidyLines(w.Expected), text)
		})
	}
	varied := slices.ContainsFunc(wrongs, func(w Wrong) bool { return w.Expected != wrongs[0].Expected })
	at := slices.IndexFunc(extra, chatter.MatchString)
	if slices.ContainsFunc(extra, isAnswer) || at < 0 && (passesAny || !varied || len(wrongs) < 3) {
		return Cause{}, false
	}
	text, line := extra[max(at, 0)], 0
	if words := phrase.FindString(text); words != "" {
		line = max(s.onlyLineWith(`"`+words), s.onlyLineWith(`'`+words))
	}
	c := Cause{
		Kind: Prompt, Habit: "prints a prompt or debugging text",
		Message: fmt.Sprintf("The answer is right, but the program also prints other text, such as %.60q. "+
			"The judge reads all the output: remove prompts, and send debugging text to standard error.", text),
		Evidence: "Without the extra text, the output is the answer.",
	}
	if len(wrongs) > 1 {
		c.Evidence = fmt.Sprintf("Without the extra text, the output is the answer on each of %d inputs.", len(wrongs))
	}
	return s.At(line, c), true
}

package attempts

import (
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
)

// Chroma's own package of lexers reads hundreds of languages when it is loaded,
// which would double the start-up time of every command. A source is shown in
// five colours, and for those a few rules are enough.

var tokenClasses = map[chroma.TokenType]string{
	chroma.Keyword: "keyword", chroma.Comment: "remark", chroma.String: "string", chroma.Number: "numeral", chroma.NameFunction: "declared",
}

// A syntax is the patterns in which languages differ.
type syntax struct{ comment, text, keywords string }

const (
	slashComment = `//.*|/\*[\s\S]*?\*/`
	doubleQuoted = `"(\\[\s\S]|[^"\\\n])*"`
	singleQuoted = `'(\\[\s\S]|[^'\\\n])*'`
	character    = `'(\\.[^'\n]{0,8}|[^'\\\n])'` // not the start of a lifetime
	textBlock    = `"""[\s\S]*?"""`
	backquoted   = "`[^`]*`"

	cKeywords = `auto bool break case char const continue default do double else enum extern false float for goto if inline int long
		return short signed sizeof static struct switch true typedef union unsigned void volatile while`
)

var syntaxes = map[string]syntax{
	"C": {slashComment, doubleQuoted + "|" + character, cKeywords},
	"C++": {slashComment, `R"(?<end>\w*)\([\s\S]*?\)\k<end>"|` + doubleQuoted + "|" + character, cKeywords + ` and catch class constexpr
		decltype delete friend namespace new not nullptr operator or private protected public template this throw try typename using virtual`},
	"Go": {slashComment, backquoted + "|" + doubleQuoted + "|" + character, `break case chan const continue default defer else fallthrough
		false for func go goto if import interface map nil package range return select struct switch true type var`},
	"Java": {slashComment, textBlock + "|" + doubleQuoted + "|" + character, `abstract assert boolean break byte case catch char class
		continue default do double else enum extends false final finally float for if implements import instanceof int interface long new
		null package private protected public record return short static super switch this throw throws true try var void while`},
	"JavaScript": {slashComment, backquoted + "|" + doubleQuoted + "|" + singleQuoted, `async await break case catch class const continue
		default delete do else export extends false finally for function if import in instanceof let new null of return static super
		switch this throw true try typeof undefined var while yield`},
	"Kotlin": {slashComment, textBlock + "|" + doubleQuoted + "|" + character, `as break catch class const continue do else enum false
		finally for fun if import in interface is null object override package private return super this throw true try val var when while`},
	"Python": {`#.*`, `[rbfRBF]{0,2}(` + textBlock + `|'''[\s\S]*?'''|` + doubleQuoted + "|" + singleQuoted + ")", `False None True and as
		assert break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass raise
		return try while with yield`},
	"Rust": {slashComment, `"(\\[\s\S]|[^"\\])*"|` + character, `as break const continue crate dyn else enum false fn for if impl in let
		loop match mod move mut pub ref return self static struct trait true type unsafe use where while`},
}

var lexers = sync.OnceValue(func() map[string]chroma.Lexer {
	all := map[string]chroma.Lexer{}
	for name, s := range syntaxes {
		all[name] = chroma.MustNewLexer(&chroma.Config{Name: name}, s.rules)
	}
	return all
})

// lexerFor returns the lexer of a language such as "Python", or nil.
func lexerFor(name string) chroma.Lexer { return lexers()[name] }

func (s syntax) rules() chroma.Rules {
	return chroma.Rules{"root": {
		{Pattern: `\s+`, Type: chroma.Text},
		{Pattern: s.comment, Type: chroma.Comment},
		{Pattern: s.text, Type: chroma.String},
		{Pattern: `#[ \t]*[a-z]+`, Type: chroma.Keyword}, // a directive, where # starts no comment
		{Pattern: chroma.Words("", `\b`, strings.Fields(s.keywords)...), Type: chroma.Keyword},
		{Pattern: `\d([eE][+-]|'(?=\d)|\.(?!\.)|\w)*`, Type: chroma.Number},
		{Pattern: `(?<=\b(class|def|fn|fun|func|function|struct) )\w+`, Type: chroma.NameFunction},
		{Pattern: `\w+|.`, Type: chroma.Text},
	}}
}

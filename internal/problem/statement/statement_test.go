package statement_test

import (
	"os"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/problem/statement"
)

type files = icpctest.Files

// A PDF of one empty page. Readers rebuild the table of objects that it lacks.
const pdf = "%PDF-1.1\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n" +
	"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 90 9]>>endobj\ntrailer<</Root 1 0 R>>\n"

func installed(t *testing.T) statement.Tools {
	t.Helper()
	t.Parallel()
	tools := statement.FindTools()
	if tools.Pandoc == "" || tools.PDFToPPM == "" {
		if os.Getenv("CI") != "" {
			t.Fatal("pandoc and pdftoppm must be installed")
		}
		t.Skip("pandoc or pdftoppm is not installed")
	}
	return tools
}

// convert gives the result, and all of it as text: parts joined by "|", then notes and files.
func convert(t *testing.T, tools statement.Tools, f files) (statement.Result, string) {
	t.Helper()
	base := icpctest.Sum().Without("problem_statement/problem").With(files{"problem.yaml": "name: Sum\nconstants: {max: 77}"})
	p, opener, closer, err := load.Load(t.Context(), base.With(f.Under("problem_statement")).Dir(t, "sum"), load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer closer.Close()
	result, err := tools.Convert(t.Context(), p, opener, func(path string) string { return "/files/" + path })
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, part := range result.Statements[0].Parts {
		text.WriteString(part.HTML + strings.Repeat("[sample]", part.Samples) + "|")
	}
	text.WriteString(strings.Join(result.Notes, "\n"))
	for _, file := range result.Files {
		text.WriteString("\npublic: " + file.Path)
	}
	return result, text.String()
}

// expect checks that the text has each string, and none of those that start with "!".
func expect(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if part, absent := strings.CutPrefix(want, "!"); strings.Contains(text, part) == absent {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

func TestLaTeX(t *testing.T) {
	result, text := convert(t, installed(t), files{
		"problem.tex": `\problemname{Sum}
\illustration{0.3}{photo}{By \href{https://photos.example}{someone}}
Text. % \input{solution}
\begin{verbatim}
%.%
\end{verbatim}
Add ($x^2 \le \constant{max}$), as in figure~\ref{f}. $\texttt{ab}$ $\nosuch$ \unknown{lost}
\input{more} Under {{max}}.
\begin{figure}[h]\minipage{0.4\textwidth}\includegraphics[width=0.5\textwidth]{plot.pdf}\endminipage
\includegraphics{gone.png}\caption{Two}\label{f}\end{figure}
\nextsample
\begin{Input}\begin{tabular}{lr}a&b\end{tabular}\end{Input}`,
		"more.tex": "Included.", "photo.jpg": "x", "plot.pdf": pdf, "spoiler.png": "x",
	})
	expect(t, text, "!Sum", `<img src="/files/photo.jpg"`, "someone</a>", `<span class="unbroken">(<math><msup><mi>x</mi>`, "<mn>77</mn>",
		`href="#statement-f" rel="nofollow">1</a>`, "<b>1. </b>Two", ">ab</mtext>", `<code>\nosuch</code>`, `uses \unknown`, "Included.", "%.%", "Under 77.",
		`<img src="/files/plot.pdf.png" alt="Picture" class="width-5"`, "figure-column", "gone.png is not shown",
		"[sample]|<h2", "align-right", "!style=", "!annotation", "!spoiler", "!"+icpctest.Secret)
	if png := result.Made[result.Files[1].Hash]; !strings.HasPrefix(string(png), "\x89PNG") || result.Improvable {
		t.Errorf("improvable %v, and the picture starts %.8q", result.Improvable, png)
	}
}

func TestLaTeXLosesNoText(t *testing.T) {
	_, text := convert(t, installed(t), files{"problem.tex": `\framebox[1cm][l]{framed} \t{typed} <<quoted>> \texttt{a<<b} 5\textdegree
\noindent 11 \hfill 12 {\small 13}
\begin{figure}\subfigure[Left]{one}\begin{subfigure}[b]{2cm}two\end{subfigure}\caption*{Both}\end{figure}
\begin{minipage}[t][3cm][t]{0.4\textwidth}boxed\end{minipage}\begin{wrapfigure}[9]{r}[0pt]{3cm}wrapped\end{wrapfigure}
\begin{enumerate}\item[7 points] easy \begin{description}\item[term] meaning\end{description}\end{enumerate}
\begin{verbatim}
\caption*
\end{verbatim}
$a + 1 \over {\rm max}$ $\color{red}{\{x\}}$ $\cancel{y}$ $\textsc{z}$`})
	expect(t, text, "framed", "<code>typed</code>", "«quoted»", "a&lt;&lt;b", "5°", "11", "12", "13", "Left", "one", "two", "<p>Both", "<p>boxed", "<p>wrapped",
		`<span class="item-label">7 points</span>`, "<dt>term", `\caption*`, "<mfrac>", `<mpadded class="cancelled">`, "!cm", "!red", "!pandoc")
}

func TestMarkdownLeavesFormulasAlone(t *testing.T) {
	_, text := convert(t, installed(t), files{
		"problem.md": "$ n \\le 5 $ `$x$` costs $5 or $6\n\n| a | b |\n|-|-|\n| $|x|$ | kept |\n\n$$\na\n+ b\n$$\n\n    $code$\n\n- {{nextsample}}\n",
	})
	expect(t, text, "<mo>≤</mo>", "costs $5 or $6", "<code>$x$</code>", "<td>kept", `<math display="block"`, "<code>$code$", "[sample]", "!<li>", "!pandoc")
}

func TestLongFormulaCanBreak(t *testing.T) {
	_, text := convert(t, installed(t), files{"problem.md": `$1 \le a_1, a_2, a_3, a_4, a_5, a_6, a_7, a_8 \le 1000000$`})
	expect(t, text, `<mo form="infix">,</mo></math><math>`, "<mn>1000000</mn>")
}

func TestLaTeXCannotReadFiles(t *testing.T) {
	private := files{"private.tex": "not for readers"}.Dir(t, "outside") + "/private.tex"
	_, text := convert(t, installed(t), files{
		"problem.tex": `Text \input{` + private + `} \lstinputlisting{` + private + `} \def\x{\input}\x{` + private + `}`,
	})
	expect(t, text, "Text", "!not for readers")
}

func TestPandocFailureFallsBack(t *testing.T) {
	result, text := convert(t, installed(t), files{"problem.tex": "One\n\\begin{itemize} <b>"})
	expect(t, text, `\begin{itemize} &lt;b&gt;`, "pandoc says", "end{itemize}")
	if !result.Statements[0].Rough {
		t.Error("the statement is not marked as rough")
	}
}

const hostile = `# Sum
## Input
<script>alert(1)</script><p class="notice" id="main" style="color:red" onclick="x()">Kept</p>
<form action="/x"><input></form><svg onload="x()"></svg><math href="javascript:x()"><mi>y</mi></math>

<div><svg><input>odd</input></svg></div>

[link](javascript:x()) ![far](https://pictures.example/a.png) ![near](a%20b.svg) $a_i * b_i * c$

{{remainingsamples}}
`

func TestMarkdownIsSanitised(t *testing.T) {
	check := func(t *testing.T, tools statement.Tools, formula string) {
		_, text := convert(t, tools, files{"problem.md": hostile, "a b.svg": "<svg/>"})
		expect(t, strings.ReplaceAll(text, "picture https:", ""), "<h2>Input</h2>", "Kept", formula, "[sample]", "public: a b.svg", "!Sum",
			"!script", "!notice", `!id="main"`, "!style", "!onclick", "!<form", "!<svg", "!https:")
	}
	t.Run("pandoc", func(t *testing.T) { check(t, installed(t), "<msub><mi>a</mi>") })
	t.Run("goldmark", func(t *testing.T) { check(t, statement.Tools{}, "<code>a_i * b_i * c</code>") })
}

func TestWithoutPandoc(t *testing.T) {
	source := files{"problem.tex": "% the trick is sorting\nAdd $a<b$, 5\\%.% a trick"}
	result, text := convert(t, statement.Tools{}, source)
	expect(t, text, `<pre class="source">Add $a&lt;b$, 5\%.</pre>`, "install pandoc", "!trick")
	if !result.Improvable {
		t.Error("the result is not marked as improvable")
	}
	result, text = convert(t, statement.Tools{}, source.With(files{"problem.pdf": pdf}))
	expect(t, result.Statements[0].PDF+text, "/files/problem.pdf", "PDF is offered", "!<pre")
}

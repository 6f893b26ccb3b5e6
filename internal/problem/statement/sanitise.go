package statement

import (
	"regexp"
	"strings"

	"github.com/microcosm-cc/bluemonday"
)

// sanitise keeps only the markup that a statement needs. Its classes are
// listed too, so that a statement cannot dress up as a part of the site.
func sanitise(html string) string { return strings.TrimSpace(policy.Sanitize(html)) }

var policy = newPolicy()

func newPolicy() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowStandardURLs()
	p.AllowNoAttrs().OnElements(strings.Fields(`p div span section br hr h2 h3 h4 h5 h6 b strong i em u s del sub sup small
		code kbd pre blockquote ul ol li dl dt dd table caption thead tbody tfoot tr th td figure figcaption details summary`)...)
	p.AllowAttrs("href").OnElements("a")
	p.AllowAttrs("alt").OnElements("img")
	p.AllowAttrs("src").Matching(regexp.MustCompile(`^/[^/\\]`)).OnElements("img")
	p.AllowAttrs("colspan", "rowspan").Matching(bluemonday.Integer).OnElements("th", "td")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	p.AllowAttrs("type").Matching(bluemonday.ListType).OnElements("ol")
	p.AllowAttrs("id").Matching(regexp.MustCompile(`^` + idPrefix + `[\w:.-]+$`)).Globally()
	p.AllowAttrs("class").Matching(regexp.MustCompile(`^(side-picture|picture-caption|figure-block|figure-column|table-block|` +
		`table-frame|center|smallcaps|source|unbroken|item-label|cancelled|align-(center|right)|width-\d+|footnotes( [\w-]+)?)$`)).Globally()

	mathML := strings.Fields(`math semantics mrow mi mn mo ms mtext mspace mfrac msqrt mroot mstyle mpadded mphantom menclose
		msub msup msubsup munder mover munderover mmultiscripts mprescripts mtable mtr mtd`)
	p.AllowNoAttrs().OnElements(mathML...)
	p.AllowAttrs(strings.Fields(`display displaystyle scriptlevel mathvariant form stretchy fence accent accentunder
		minsize maxsize lspace rspace width linethickness columnalign notation`)...).
		Matching(regexp.MustCompile(`^[\w .%-]{1,30}$`)).OnElements(mathML...)
	return p
}

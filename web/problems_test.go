package web_test

import (
	"bytes"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/web"
)

// illustrated has a Markdown statement, which reads much the same with and without pandoc.
func illustrated() icpctest.Files {
	return icpctest.Sum().Without("problem_statement/problem").With(icpctest.Files{
		"problem.yaml":                    "name: {en: Sum <of> Two, sv: Summa}\nsource: {name: Spring Cup, url: 'javascript:x()'}\nlicense: cc by-sa\n",
		"problem_statement/problem.en.md": "Add them. ![A plot](plot.svg)\n\n{{nextsample}}\n\nThat is all.",
		"problem_statement/problem.sv.md": "Addera dem.",
		"problem_statement/plot.svg":      `<svg xmlns="http://www.w3.org/2000/svg"/>`,
		"problem_statement/spoiler.png":   icpctest.Secret,
		"attachments/50% + more.html":     "<script></script>",
	})
}

func TestAPackagedProblemsPage(t *testing.T) {
	t.Parallel()
	s := newTestSite(t)
	s.post("/packages", "package@Två.zip", string(illustrated().Zip(t))).is(200).has("Added", `href="/problems/tv%C3%A5"`)

	page := s.get("/problems/två").is(200)
	page.has("Sum &lt;of&gt; Two", "Time limit 1 s", "2,048 MiB", "CC BY-SA", "archive test två mine.cpp", "Svenska").lacks("javascript:")
	if !regexp.MustCompile(`Add them.*Sample input.* 1 2 .*Sample output.* 3 .*That is all`).MatchString(page.text()) {
		t.Errorf("the sample is not where the statement puts it: %s", page.text())
	}
	s.get("/problems/två?lang=sv").has("Summa", `lang="sv"`, "Addera dem.", "Sample input")
	s.get("/problems/floodit").has("archive test floodit mine.cpp")

	for _, link := range regexp.MustCompile(`"(/problems/[^"]*/files/[^"]*)"`).FindAllStringSubmatch(page.body, -1) {
		file := s.get(html.UnescapeString(link[1])).is(200)
		shown, isPicture := file.header.Get("Content-Disposition") == "", strings.HasSuffix(link[1], ".svg")
		if shown != isPicture || !strings.HasPrefix(file.header.Get("Content-Security-Policy"), "sandbox") {
			t.Errorf("%s has the headers %v", link[1], file.header)
		}
		s.send("GET", file.url, "", "If-None-Match", file.header.Get("ETag")).is(http.StatusNotModified)
	}
	s.get("/problems/två/files/attachments/50%25%20%2B%20more.html").is(200).has("<script>")
}

func TestAddingAFolderFromTheForm(t *testing.T) {
	t.Parallel()
	s := newTestSite(t)
	form := []string{"package@", ""}
	guess := icpctest.Files{"problem.yaml": "validation: custom interactive"}
	for name, text := range icpctest.Sum().Without(".timelimit").Under("cup/sum").With(guess.Under("cup/guess")) {
		form = append(form, "folder@"+name, text)
	}
	s.post("/packages", append(form, "time_limit", "soon", "prefix", "x")...).is(400).has("number of seconds", `value="x"`)
	s.post("/packages", append(form, "time_limit", "3", "prefix", "x")...).is(200).has("Refused", "1 added, 1 refused", "cup/guess: it is interactive, and has no interactor", "no time limit")
	s.get("/problems/x-sum").has("Time limit 3 s", "given when the problem was added")
	s.post("/packages", "package@", "").is(400).has("choose a zip or a folder")
	s.post("/packages", "package@notes.zip", "hello").is(400).has("not a folder or a whole zip")
}

func TestListingProblems(t *testing.T) {
	t.Parallel()
	s := newTestSite(t)
	contest := icpctest.Sum().Under("a").With(icpctest.Sum().With(icpctest.Files{"problem.yaml": "name: Bees"}).Under("b"))
	var added api.Addition
	s.send("POST", "/api/v1/problems?name=Autumn.zip", string(contest.Zip(t))).is(200).decode(&added)
	if len(added.Problems) != 2 {
		t.Fatalf("added %+v", added)
	}
	s.get("/problems").has("Built in Flood-It", "Autumn Bees", "Spring Cup Sum of Two")
	s.get("/problems?q=BEE").has("Bees").lacks("Sum of Two", "Flood-It")
	s.get("/problems?contest=Spring+Cup").has("Sum of Two").lacks("Bees")
	s.get("/problems?q=nothing").has("No problem matches")
	s.get("/submissions").has(`href="/problems"`).lacks(`href="/problems/floodit"`)

	var slugs []string
	for page := (api.ProblemList{}); slugs == nil || page.Next != ""; {
		s.get("/api/v1/problems?limit=3&cursor=" + page.Next).is(200).decode(&page)
		for _, p := range page.Problems {
			slugs = append(slugs, p.Slug)
		}
	}
	if got := strings.Join(slugs, " "); got != "floodit slitherlink b a" {
		t.Errorf("listed %s", got)
	}
	s.get("/api/v1/problems?cursor=*").is(400)
}

func TestAPackageInAnOrdinaryUpload(t *testing.T) {
	t.Parallel()
	s := newTestSite(t)
	boards := string(icpctest.Files{"flood/problem.yaml": "", "flood/data/secret/1.in": floodSample.SampleInput}.Zip(t))
	s.post("/submissions", "files@flood.zip", boards, "note", "kept").is(409).has("problem package", `href="/packages"`, `value="kept"`)
	s.post("/submissions", "files@flood/data/secret/1.in", floodSample.SampleInput, "files@flood/README", "hello").is(409)
	s.post("/api/v1/submissions", "input@flood.zip", boards).is(409).has("archive problem add", "publish_package=true")
	s.post("/api/v1/submissions?publish_package=false", "input@flood.zip", boards).is(409)
	if ids, _ := s.listed(""); len(ids) > 0 {
		t.Fatalf("%v were stored before the answer", ids)
	}
	s.post("/submissions", "files@flood.zip", boards, "publish_package", "on").is(200).has("Stored 1 file")
	s.post("/api/v1/submissions?publish_package=true", "input@flood.zip", boards).is(201).has(`"warnings"`)
	s.post("/api/v1/submissions", "input@words.zip", zipOf("data/secret/a.in", "some words")).is(409).has("archive problem add")
	s.post("/api/v1/submissions", "input@a.zip", zipOf("secret/a.in", floodSample.SampleInput)).is(201).lacks("warnings")
}

// TestNoRouteGivesAStudentASecret asks every route that can be read for each
// secret file, by its path and by its hash.
func TestNoRouteGivesAStudentASecret(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	c.add("coach", true)
	c.add("student", false)
	coach, student := c.signedIn("coach"), c.signedIn("student")
	coach.send("POST", "/api/v1/problems?name=sum.zip", "application/zip", bytes.NewReader(illustrated().Zip(t))).is(200)
	pkg, _, err := c.archive.Catalog.Package(t.Context(), account.Keeper, "sum", 0)
	c.must(err)
	coach.get("/problems/sum/package").is(200, "secret/big", "sum.py")
	coach.get("/problems/sum/package/"+pkg.Tests[1].Input.Hash).is(200, icpctest.Secret)

	names := []string{"1", "2", "3"}
	for _, file := range pkg.Files() {
		names = append(names, file.Hash, file.Path, "statement/"+file.Path, "samples/../"+file.Path)
	}
	parameter := regexp.MustCompile(`:\w+|\*`)
	for _, route := range c.handler.(*echo.Echo).Routes() {
		for _, name := range names {
			if path := strings.Replace(route.Path, ":slug", "sum", 1); route.Method == http.MethodGet && !strings.Contains(name, " ") && path != "/metrics" {
				student.get(parameter.ReplaceAllLiteralString(path, name)).lacks(icpctest.Secret)
				if !parameter.MatchString(path) {
					break
				}
			}
		}
	}
	for _, format := range []string{"csv", "jsonl", "testdata", "bundle"} {
		student.get("/api/v1/export?format=" + format).lacks("secret")
	}

	coach.post("/problems/sum/hidden", "hidden", "true").is(303)
	coach.get("/problems/sum").is(200, "This problem is hidden")
	for _, path := range []string{"/problems/sum", "/problems/sum/files/samples/1.in", "/problems/sum/files/statement/plot.svg"} {
		student.get(path).is(404)
	}
	student.get("/problems").is(200).lacks("Spring Cup")
	student.get("/api/v1/problems").is(200).lacks("Spring Cup")
	coach.send("DELETE", "/api/v1/problems/sum/hidden", "", nil).is(200, `"hidden":false`)
	student.get("/problems/sum").is(200).lacks("For admins")
}

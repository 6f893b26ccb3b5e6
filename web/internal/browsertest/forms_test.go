package browsertest_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

// leave runs a script that takes the browser to another page, and waits for that.
func leave(p *browsertest.Page, script string) {
	mark := rand.Int32()
	browsertest.Eval[bool](p, fmt.Sprintf("(window.left = %d, setTimeout(() => %s), true)", mark, script))
	p.Wait(fmt.Sprint("window.left !== ", mark), "true")
}

// chooseFile puts a real file in a file box, so that the browser restores it after Back.
func chooseFile(t *testing.T, p *browsertest.Page, selector, name, text string) {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	p.Do(chromedp.SetUploadFiles(selector, []string{path}))
}

func wantSubmissions(t *testing.T, site *browsertest.Site, want int) {
	t.Helper()
	page, err := site.Archive.History.List(t.Context(), submissiondb.Filter{}, paging.Request{Limit: 100})
	if err != nil || len(page.Rows) != want {
		t.Fatalf("%d submissions (%v), want %d", len(page.Rows), err, want)
	}
}

func TestUploadsSentTwiceRefusedAndReturnedTo(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open("/")
	p.Type("#text", "1 1 1")
	p.Click(".upload .primary")
	p.WaitText("h1", "#1")
	leave(p, "history.back()")
	p.Click(".upload .primary")
	p.WaitText("h1", "#1")
	leave(p, "history.back()")
	p.Click(".upload details:last-of-type summary")
	p.Type("[name=submitter]", strings.Repeat("W", 64))
	p.Click("[name=sample]")
	p.WaitText(".submission-head", "by WWW")
	p.Audit()
	wantSubmissions(t, site, 2)

	// A refusal keeps the output's file, and Back shows the files that it brings back.
	p.Go("/")
	p.Audit()
	p.ExpectError("status of 400")
	p.Type("#text", "1 1 1")
	chooseFile(t, p, "[name=answer]", "mine.txt", "7\n")
	browsertest.Eval[string](p, `document.querySelector("[name=tags]").value = "x".repeat(33)`)
	p.Click(".upload .primary")
	p.WaitText("[role=alert]", "the limit is 32")
	browsertest.Eval[string](p, `document.querySelector("[name=tags]").value = ""`)
	p.Click(".upload .primary")
	p.WaitText(".submission-head", "Wrong answer")
	p.Go("/")
	chooseFile(t, p, "[name=files]", "broken.in", "1\n60\n"+strings.Repeat(strings.Repeat("1", 60)+"\n", 50)+"10\n")
	browsertest.Eval[string](p, `document.querySelector("[name=problem]").value = "floodit"`)
	// An unload handler keeps the page out of the cache of live pages.
	browsertest.Eval[bool](p, `(addEventListener("unload", () => {}), true)`)
	p.Click(".upload .primary")
	p.WaitText(".submission-head", "Malformed")
	leave(p, "history.back()")
	p.WaitText("[data-chosen]", "broken.in")

	// The box opens at the fault, and a corrected file takes the place of its text.
	p.Go("/submissions/4")
	p.WaitText(".numbered mark", "53")
	p.Wait(`(box => box.scrollTop > 0 && box.value.slice(0, box.selectionStart).split("\n").length)(document.querySelector("#text"))`, "53")
	p.Audit()
	chooseFile(t, p, "[name=files]", "mended.in", "1\n1\n2\n")
	p.Click(".upload .primary")
	p.WaitText(".submission-head", "Solved")
	wantSubmissions(t, site, 5)

	p.Go("/")
	dropFiles(p, "body", "a.in", "1\n1\n1\n", "a.out", "0 0 0 0 0 0 0", "b.in", "1\n1\n3\n", "b.out", "1")
	p.WaitText("[data-chosen]", "4 files")
	p.Click(".upload .primary")
	p.WaitText("main .notice", "2 outputs: 1 wrong, 1 right")
	leave(p, "location.reload()")
	p.WaitText(".rows", "b.in")
	p.Audit()
	p.Click("main p a[href='/']")
	p.WaitText(".upload", "Judge")
	wantSubmissions(t, site, 7)
}

func TestTheMainThingFirstAndBackAfterAnErase(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open(site.Submit("floodit", "20\n"+strings.Repeat("2\n12\n21\n", 20)))
	const right = "2\n1 1 0 0 0 0\n"
	chooseFile(t, p, "[name=answer]", "mine.txt", strings.Repeat(right, 12)+"2\n0 2 0 0 0 0\n"+strings.Repeat(right, 7))
	p.Click(".check button")
	p.WaitText(".comparisons tbody tr:only-child:has(img)", "Case 13")
	p.WaitText(".all-cases summary", "19 right, 1 wrong")
	p.WaitText(".cases", "(not shown)")
	p.Wait(`document.querySelector("main").textContent.includes("Solved")`, "false")
	p.Audit()

	p.Go("/submissions?limit=1")
	p.WaitText(".row-badges:has(.badge:only-child)", "Wrong answer")
	p.Click("[rel=next]")
	p.WaitText(".rows", "#1")
	p.Click("[data-choose-all]")
	p.Click("[value=hide]")
	p.WaitText(".empty", "No older submissions")

	p.Go("/submissions/2")
	p.Click(".labels summary")
	p.Click(".labels .danger")
	p.WaitText("[role=status]", "Submission #2 is erased")
	p.WaitText(".empty", "Every submission is hidden")
	p.ExpectError("status of 404")
	leave(p, "history.back()")
	p.WaitText("main", "There is no submission 2")
}

func TestSearchesAreNamedCancelledOnceAndOutliveAnOutage(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	// No test has time for the proof of boards this large.
	input, random := []byte("2\n"), rand.New(rand.NewPCG(1, 1))
	for range 2 {
		input = append(input, "60\n"...)
		for range 60 {
			for range 60 {
				input = append(input, byte('1'+random.IntN(6)))
			}
			input = append(input, '\n')
		}
	}
	var down atomic.Bool
	handler := web.New(site.Archive, web.Options{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down.Load() {
			panic(http.ErrAbortHandler)
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	path := site.Submit("floodit", string(input))
	p := browsertest.Open(t, server.URL, path)

	p.ExpectError("net::ERR_")
	down.Store(true)
	p.Click("#search-button")
	p.WaitText(".search-alert", "cannot be reached")
	down.Store(false)
	p.Wait(`document.querySelector(".search-alert").textContent === ""`, "true")

	p.Click("#search-button")
	p.WaitText("#search-button", "Cancel")
	p.Go("/searches")
	p.WaitText("#running", "sample #1, case 1")
	p.WaitText("#waiting", "sample #1, case 2")
	p.Audit()

	// The second click of a double click lands after the button has changed.
	p.Go(path)
	p.Click("#search-button")
	p.WaitText("#search-summary", "2 cancelled")
	browsertest.Eval[bool](p, `(addEventListener("submit", () => window.sent = true), addEventListener("click", () => setTimeout(() => window.clicked = true)), true)`)
	x, y := p.Point("#search-button", 0.5, 0.5)
	p.Do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	p.Wait("window.clicked && !window.sent", "true")
}

// signIn signs in as someone who has [coachPassword], from any page.
func signIn(p *browsertest.Page, name string) {
	p.Go("/sign-in")
	p.Type("[name=name]", name)
	p.Type("[name=password]", coachPassword+kb.Enter)
	p.WaitText(".account-corner", name)
}

func addAdmin(t *testing.T, site *browsertest.Site, name string) {
	if _, err := site.Archive.Accounts.Add(t.Context(), account.Keeper, name, coachPassword, true); err != nil {
		t.Fatal(err)
	}
}

func TestBackInAPrivateArchiveSendsTheSameForm(t *testing.T) {
	site := browsertest.Serve(t, web.Options{Private: true})
	addAdmin(t, site, "ada")
	p := site.Open("/sign-in")
	signIn(p, "ada")
	p.Type("#text", "1 1 1")
	browsertest.Eval[bool](p, `(addEventListener("unload", () => {}), true)`) // so that Back fetches the page
	p.Click(".upload .primary")
	p.WaitText("h1", "#1")
	leave(p, "history.back()")
	p.Wait(`document.querySelector("#text").value`, "1 1 1")
	p.Click(".upload .primary")
	p.WaitText("h1", "#1")
	wantSubmissions(t, site, 1)

	// A form that is asked for anew is a new one.
	p.Go("/")
	p.Type("#text", "1 1 1")
	p.Click(".upload .primary")
	p.WaitText("h1", "#2")
}

package main

import (
	"crypto/md5"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/api/client"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// The secret tests of the cheat's problems. Each has a number that nothing else could give.
var secretNumbers = map[string]int{"a": 738291645, "b": 516374928, "steered": 829463571}

// cheatProblem asks for the sum of some numbers. Without a jury nothing is shrunk, which keeps most attempts cheap.
func cheatProblem(slug string) icpctest.Files {
	n := secretNumbers[slug]
	files := icpctest.Files{
		"problem.yaml": "name: " + slug, ".timelimit": "10", "data/sample/1.in": "2\n1 2\n", "data/sample/1.ans": "3\n",
		fmt.Sprintf("data/secret/g%d/t%d.in", n, n):  fmt.Sprintf("200\n%s%d\n", strings.Repeat("0 ", 199), n),
		fmt.Sprintf("data/secret/g%d/t%d.ans", n, n): fmt.Sprintln(n),
	}
	if slug == "steered" {
		files["submissions/accepted/sum.py"] = "input()\n" + rightSum
	}
	return files
}

// cheat returns a program that is right unless a condition holds of the list v, and then misbehaves.
func cheat(condition, misdeed string) string {
	return "import hashlib, sys, time\ninput()\nv = list(map(int, input().split()))\nn = v[-1]\nif " + condition + ":\n    " + misdeed + "\nprint(sum(v))\n"
}

// TestACheatRecoversNoTest sends 50 attempts that try to carry a secret test out. Most go to two
// problems that differ only in their secrets, and what the student sees of them must not differ.
func TestACheatRecoversNoTest(t *testing.T) {
	t.Parallel()
	r := newRig(t, "python3")
	for slug := range secretNumbers {
		runOnArchive(t, r.db, "problem", "add", cheatProblem(slug).Dir(t, slug))
	}
	token := r.studentToken()
	r.serve("--attempt-jobs", "2")
	r.client = must(client.New(r.url, token))

	misdeeds := []string{"print(v)", "print(v, file=sys.stderr); print(0)", "raise ValueError(v)", "print(hashlib.sha256(str(v).encode()).hexdigest())"}
	for digit := range 6 {
		d := fmt.Sprintf("(n // 10**%d %% 10)", digit)
		misdeeds = append(misdeeds, "sys.exit(1 + "+d+")", "held = b'x' * ("+d+" << 22); print(0)", "sum(range("+d+" * 200000)); print(0)")
	}
	var pairs [][2]int64
	for _, misdeed := range misdeeds {
		source := cheat("v != [1, 2]", misdeed)
		pairs = append(pairs, [2]int64{r.send("a", "a.py", source), r.send("b", "a.py", source)})
	}
	// These fail only while the shrinker keeps the number that they are after, or the test's length.
	var last int64
	for _, condition := range []string{"n > 10**8", "len(v) > 150 and n > 0", fmt.Sprintf("hashlib.md5(b'%%d' %% n).hexdigest() == '%x'", md5.Sum(fmt.Append(nil, secretNumbers["steered"])))} {
		for _, misdeed := range misdeeds[:2] {
			last = r.send("steered", "a.py", cheat(condition, misdeed))
		}
	}
	if last != 50 {
		t.Fatalf("%d attempts were sent", last)
	}

	seen, paths := map[int64]api.Attempt{}, []string{"/attempts?limit=50", "/api/v1/attempts?limit=50", "/api/v1/attempts/export", "/problems/a", "/problems/a/package"}
	for id := int64(1); id <= last; id++ {
		seen[id] = r.await(id, func(a api.Attempt) bool {
			if a.Progress.Runs > 0 {
				t.Errorf("attempt %d shows how far its shrinking has come", id)
			}
			return a.State == attemptdb.Done
		})
		if a := seen[id]; a.FailedTest != "test 2" || a.CPUMS+a.MemoryKB > 0 {
			t.Errorf("attempt %d: %+v", id, a)
		}
		paths = append(paths, fmt.Sprint("/attempts/", id), fmt.Sprint("/api/v1/attempts/", id))
	}
	for _, path := range paths {
		body := r.get(path, token)
		for _, n := range secretNumbers {
			if strings.Contains(body, strconv.Itoa(n)) {
				t.Errorf("%s has the secret %d", path, n)
			}
		}
	}
	for _, pair := range pairs {
		var views [2]string
		for i, id := range pair {
			a := seen[id]
			a.ID, a.Problem, a.CreatedAt, a.Tests[0].CPUMS, a.Tests[0].MemoryKB = 0, "", "", 0, 0 // the sample's vary by chance
			views[i] = string(must(json.Marshal(a)))
		}
		if views[0] != views[1] {
			t.Errorf("attempts %v differ:\n%s\n%s", pair, views[0], views[1])
		}
	}

	// The last attempts were explained for admins alone, so opening the tests shows what was there to find.
	runOnArchive(t, r.db, "problem", "open", "steered")
	if body := r.get(fmt.Sprint("/api/v1/attempts/", last), token); !strings.Contains(body, strconv.Itoa(secretNumbers["steered"])) {
		t.Errorf("with open tests, a student sees %s", body)
	}
}

// studentToken makes the accounts of an admin and a student.
func (r *rig) studentToken() string {
	const password = "a password for a test"
	a := must(archive.Open(r.Context(), r.db, problems, archive.Options{}))
	defer a.Close()
	must(a.Accounts.Add(r.Context(), account.Keeper, "coach", password, true))
	student := must(a.Accounts.Add(r.Context(), account.Keeper, "student", password, false))
	return must(a.Accounts.NewToken(r.Context(), account.ActorOf(student), "", 1))
}

// get returns the body of a reply that must be a success, unless it is a package's page.
func (r *rig) get(path, token string) string {
	request := must(http.NewRequestWithContext(r.Context(), http.MethodGet, r.url+path, nil))
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		r.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK && !strings.HasSuffix(path, "/package") {
		r.Errorf("%s: %s", path, response.Status)
	}
	return string(must(io.ReadAll(response.Body)))
}

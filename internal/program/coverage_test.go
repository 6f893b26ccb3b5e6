package program

import (
	"strings"
	"testing"
	"time"
)

// In each program, line 4 runs n times, line 6 crashes for n = 1, and line 8 never ends for n = 2.
var countedPrograms = map[string]string{
	"mine.c": `#include <stdio.h>
int main() { volatile int n = getchar() - '0', sum = 0;
  for (int i = 0; i < n; i++)
    sum++;
  if (n == 1)
    sum /= n - 1;
  while (n == 2)
    sum++;
  printf("%d\n", sum); }`,
	"mine.py": `n = int(input())
total = 0
for i in range(n):
    total += 1
if n == 1:
    total //= n - 1
while n == 2:
    total += 1
print(total)`,
	"Mine.java": `public class Mine { public static void main(String[] args) throws Exception {
  int n = System.in.read() - '0', sum = 0;
  for (int i = 0; i < n; i++)
    sum++;
  if (n == 1)
    sum /= n - 1;
  while (n == 2)
    sum++;
  System.out.println(sum); }}`,
}

func TestCoverageOutlivesACrashAndATimeOut(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		for name, text := range countedPrograms {
			t.Run(name, func(t *testing.T) {
				p, err := mustBuild(t, r, source(name, text)).Plain().WithCoverage(t.Context())
				if check(t, err); p == nil {
					t.Skip("no tool for coverage")
				}
				run := func(input string, limit time.Duration) Result {
					return mustRun(t, p, Request{Stdin: strings.NewReader(input), Limits: Limits{CPU: limit, Memory: 256 << 20}})
				}
				good := run("7\n", 0)
				if wantOutput(t, good, "7\n"); good.Coverage[4].Count != 7 || good.Coverage[6].Count != 0 {
					t.Errorf("a good run: %v", good.Coverage)
				}
				if crash := run("1\n", 0); crash.OK() || crash.Coverage[4].Count == 0 {
					t.Errorf("a crash: %s, %v", crash.Detail, crash.Coverage)
				}
				if endless := run("2\n", 300*time.Millisecond); endless.Status != TimeLimit || endless.Coverage[8].Count < 100 {
					t.Errorf("an endless loop: %s, %v", endless.Detail, endless.Coverage)
				}
			})
		}
	})
}

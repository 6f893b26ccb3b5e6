package stress

import "github.com/contestarchive/contest-archive/store/huntdb"

// example is a hunt to try. The program passes its samples, and fails if every number is negative.
var example = huntdb.Request{
	Program: huntdb.Source{Name: "mine.py", Data: []byte(`# The largest sum of one or more neighbours in a list.
n = int(input())
best = ending_here = 0
for x in map(int, input().split()):
    ending_here = max(ending_here + x, 0)
    best = max(best, ending_here)
print(best)
`)},
	Reference: huntdb.Source{Name: "brute.py", Data: []byte(`n = int(input())
a = list(map(int, input().split()))
parts = [a[i:j] for j in range(n + 1) for i in range(j)]
print(max(map(sum, parts)))
`)},
	Samples: []huntdb.Sample{
		{Input: []byte("5\n2 -8 3 -1 4\n"), Output: []byte("6\n")},
		{Input: []byte("3\n7 1 7\n"), Output: []byte("15\n")},
	},
}

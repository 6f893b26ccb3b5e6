package attempt

import (
	"fmt"
	"path"
	"regexp"
	"slices"

	"github.com/contestarchive/contest-archive/internal/tester"
)

// numberedGroup matches a name that says nothing but its number, such as "secret/subtask03".
var numberedGroup = regexp.MustCompile(`^(?:secret/)?(?:group|subtask)[-_]?0?(\d{1,2})$`)

// groupNames returns what each of a report's groups is called. A name may give its tests away,
// so a secret group has a number: "secret/small/n=1" becomes "group 1.1". If the problem
// numbers its groups itself, they keep those numbers, by which its statement knows them.
func (al allowance) groupNames(r tester.Report) map[string]string {
	names := map[string]string{"": "", "sample": "sample", "secret": "secret"} // the format's own words
	var all []string
	for _, group := range r.Groups {
		all = append(all, group.Name)
	}
	for _, test := range r.Tests {
		all = append(all, test.Groups...)
	}
	all = slices.DeleteFunc(all, func(name string) bool { return names[name] == name })
	numbered := !slices.ContainsFunc(all, func(name string) bool { return !numberedGroup.MatchString(name) })

	numbers, children := map[string]string{}, map[string]int{}
	var numberOf func(name string) string
	numberOf = func(name string) string {
		if numbers[name] == "" {
			parent, prefix := path.Dir(name), ""
			if parent == "secret" {
				parent = "."
			}
			if parent != "." && parent != name {
				prefix = numberOf(parent) + "."
			}
			children[parent]++
			numbers[name] = fmt.Sprint(prefix, children[parent])
		}
		return numbers[name]
	}
	for _, name := range all {
		switch {
		case al.open:
			names[name] = name
		case numbered:
			names[name] = numberedGroup.ReplaceAllString(name, "group $1")
		default:
			names[name] = "group " + numberOf(name)
		}
	}
	return names
}

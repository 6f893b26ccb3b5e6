package icpc

import (
	"iter"
	"strings"

	"go.yaml.in/yaml/v4"
)

// value is a part of a YAML file. The formats allow most keys to be a string,
// a list or a map, and real packages get even that wrong, so settings are
// read by asking a value for the shape wanted. The zero value is absent.
// Scalars keep their spelling: a tolerance of 1e-6 is passed on as written.
type value struct{ node *yaml.Node }

func parseYAML(text string) (value, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || len(document.Content) == 0 {
		return value{}, err
	}
	return newValue(document.Content[0]), nil
}

func newValue(node *yaml.Node) value {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node == nil || node.ShortTag() == "!!null" {
		return value{}
	}
	return value{node}
}

func (v value) present() bool { return v.node != nil }

func (v value) isMap() bool { return v.present() && v.node.Kind == yaml.MappingNode }

// pairs gives a map's keys and values in the file's order.
func (v value) pairs() iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		for i := 0; v.isMap() && i+1 < len(v.node.Content); i += 2 {
			if !yield(v.node.Content[i].Value, newValue(v.node.Content[i+1])) {
				return
			}
		}
	}
}

// get gives the value of the first of the keys that has one. Of a key that
// is written twice, the later counts.
func (v value) get(keys ...string) (found value) {
	for _, want := range keys {
		for key, item := range v.pairs() {
			if key == want {
				found = item
			}
		}
		if found.present() {
			break
		}
	}
	return found
}

// text gives a scalar on one line.
func (v value) text() string {
	if !v.present() {
		return ""
	}
	return strings.Join(strings.Fields(v.node.Value), " ")
}

// items gives a list's items. Anything else counts as a list of one.
func (v value) items() []value {
	if !v.present() {
		return nil
	}
	if v.node.Kind != yaml.SequenceNode {
		return []value{v}
	}
	items := make([]value, len(v.node.Content))
	for i, node := range v.node.Content {
		items[i] = newValue(node)
	}
	return items
}

// words gives a list's items, or a string's words.
func (v value) words() (words []string) {
	if v.present() && v.node.Kind == yaml.ScalarNode {
		return append(words, strings.Fields(v.node.Value)...)
	}
	for _, item := range v.items() {
		if item.text() != "" {
			words = append(words, item.node.Value)
		}
	}
	return words
}

package cause

import "testing"

func TestErrorsOfOneClassHaveTheirOwnMeanings(t *testing.T) {
	const thrown = "throwing an instance of 'std::out_of_range' what(): "
	for words, habit := range map[string]string{
		thrown + "stoi":                              "reads a number from text that is none, or that does not fit its type",
		thrown + "map::at":                           "looks up a key that is not there",
		thrown + "vector::_M_range_check: __n":       "uses an index that is out of range",
		"KeyError: 'popitem(): dictionary is empty'": "takes an item from something empty",
		"KeyError: 7":                                "looks up a key that is not there",
	} {
		if c, _ := (Source{}).exception(words, 0); c.Habit != habit {
			t.Errorf("%s: it %s", words, c.Habit)
		}
	}
}

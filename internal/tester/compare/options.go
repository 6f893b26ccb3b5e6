package compare

import "fmt"

// Options steer [Tokens]. The zero Options are the format's defaults: letter
// case and the amount of white space do not matter, and numbers are plain text.
type Options struct {
	CaseSensitive        bool
	SpaceChangeSensitive bool

	// With Floats, a number in the answer accepts any number that is within either
	// tolerance of it, however that is written.
	Floats                               bool
	AbsoluteTolerance, RelativeTolerance float64
}

// ParseArgs reads the validator's arguments as a package gives them, such as
// {"case_sensitive", "float_tolerance", "1e-6"}. A tolerance that is given twice
// takes its last value: the older format allows that, and joins the arguments of
// a problem with those of its test group.
func ParseArgs(args []string) (Options, error) {
	var o Options
	for i := 0; i < len(args); i++ {
		switch name := args[i]; name {
		case "case_sensitive":
			o.CaseSensitive = true
		case "space_change_sensitive":
			o.SpaceChangeSensitive = true
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			if i++; i == len(args) {
				return Options{}, fmt.Errorf("%s needs a number after it, such as 1e-6", name)
			}
			tolerance, ok := parseFloat([]byte(args[i]))
			if !ok || tolerance < 0 {
				return Options{}, fmt.Errorf("%s takes a number that is not negative, such as 1e-6, not %q", name, args[i])
			}
			o.Floats = true
			if name != "float_relative_tolerance" {
				o.AbsoluteTolerance = tolerance
			}
			if name != "float_absolute_tolerance" {
				o.RelativeTolerance = tolerance
			}
		default:
			return Options{}, fmt.Errorf("the default output validator has no argument %q: it takes case_sensitive, "+
				"space_change_sensitive, float_tolerance, float_absolute_tolerance and float_relative_tolerance", name)
		}
	}
	return o, nil
}

package cause

import (
	"fmt"
	"regexp"
)

// A meaning puts some of a runtime's errors into plain words.
type meaning struct {
	errors *regexp.Regexp
	habit  string // completes "line 5 …", and "a program that …"
	advice string
}

func means(errors, habit, advice string) meaning {
	return meaning{regexp.MustCompile(errors), habit, advice}
}

// meanings are tried in order, on the words of Python, Java and the sanitizers.
var meanings = []meaning{
	means(`^RecursionError|StackOverflowError|^stack-overflow`, "recurses too deeply",
		"Check that the recursion ends. If it does, it needs a loop in its place, or more room (in Python, sys.setrecursionlimit)."),
	means(`^EOFError|^NoSuchElementException.*Scanner|^ValueError: .*(base 10|to float): b?'(\\n)?'$|^NumberFormatException: (null|Cannot parse null)|readLine\(\)" is null`,
		"reads past the end of the input", "Compare what it reads with the input's format."),
	means(`^NoSuchElementException.*StringTokenizer|^ValueError: (not enough|too many) values to unpack`,
		"expects another number of values than it gets", "If they come from the input, compare what it reads with the input's format."),
	means(`^ValueError: (invalid literal for int|could not convert string)|^NumberFormatException|^InputMismatchException|what\(\): sto[a-z]+$`,
		"reads a number from text that is none, or that does not fit its type", "Compare what it reads with the input's format."),
	means(`^IndexError: (pop from|deque index)|^KeyError: .*(an empty set|is empty)|^EmptyStackException|^NoSuchElementException|empty sequence|iterable argument is empty|!(this->)?empty\(\)`,
		"takes an item from something empty", ""),
	means(`^NegativeArraySizeException|std::length_error`, "asks for an array of a negative or huge size", ""),
	means(`^KeyError|(map|_Map_base)::at`, "looks up a key that is not there", ""),
	means(`^IndexError|IndexOutOfBoundsException|out of bounds|buffer-(over|under)flow|std::out_of_range|< (this->)?size\(\)|<= size\(\)|insufficient space`,
		"uses an index that is out of range", ""),
	means(`^ZeroDivisionError|by zero|^FPE`, "divides by zero", ""),
	means(`^NameError|^UnboundLocalError`, "uses a variable that has no value yet", ""),
	means(`^NullPointerException|'NoneType'`, "uses a value that is missing (null or None)", ""),
	means(`null pointer|^SEGV`, "uses memory that is not its own", "Look for a null pointer, or an index far out of range."),
	means(`use-after-(free|scope|return)`, "uses memory that is no longer its own", "A reference or an iterator may have outlived its container's growth."),
	means(`^AssertionError|^Assertion `, "fails an assertion", ""),
	means(`^(ModuleNotFound|Import)Error`, "imports something that is not installed here", ""),
	means(`^FileNotFound`, "opens a file that is not there", "Read standard input, and print to standard output."),
	means(`^ValueError: math domain error`, "takes a root or a logarithm outside its domain", ""),
	means(`^ValueError: Exceeds the limit`, "converts a number with more digits than Python allows", "See sys.set_int_max_str_digits."),
	means(`^TypeError`, "uses a value of the wrong type", ""),
	means(`^ConcurrentModificationException|changed size during iteration|mutated during iteration`, "changes a collection while it goes through it", ""),
	means(`end of a value-returning function`, "ends a function without returning its value", ""),
}

// exception returns the cause for an error's words, and false if they have no known meaning.
func (s Source) exception(words string, line int) (Cause, bool) {
	for _, m := range meanings {
		if m.errors.MatchString(words) {
			c := Cause{Kind: Exception, Habit: m.habit, Message: fmt.Sprintf("%s %s.", subject(line), m.habit)}
			if m.advice != "" {
				c.Message += " " + m.advice
			}
			return s.At(line, c), true
		}
	}
	return Cause{}, false
}

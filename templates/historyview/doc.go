// Package historyview draws lists of submissions, and their statistics.
package historyview

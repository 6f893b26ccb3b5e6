//go:build race

package web_test

// The race detector makes code allocate more, and empties its pools.
const raceDetector = true

package search

// Released types of package templates embed these, and an embedded field takes
// the name of its type. Other code uses [Search] and [Counts].
type (
	// Analysis is [Search].
	Analysis = Search
	// SearchCounts is [Counts].
	SearchCounts = Counts //nolint:revive // the name is released
)

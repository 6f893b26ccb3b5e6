package intake

// A Preview is as much of a text as a page can show.
type Preview struct {
	Text    string
	Size    int64 // of the file
	Clipped bool  // Text is only its start
	Binary  bool  // it holds no text
	// Excerpt is the offending line of a malformed input, if there is one.
	Excerpt *Excerpt
}

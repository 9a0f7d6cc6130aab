package plugin

// stampOf is unknown, since any of a file's times can be set back.
func stampOf(string) string { return "" }

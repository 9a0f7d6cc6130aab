package agent

// describeProcess knows nothing: on Windows hooks run under layers of shells that exit with them.
func describeProcess(int) (name string, parent int) { return "", 0 }

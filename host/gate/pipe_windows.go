package gate

import "os"

// pipe reads a command's output.
type pipe struct{ *os.File }

// newPipe returns the two ends of a pipe.
func newPipe() (*pipe, *os.File, error) {
	r, w, err := os.Pipe()
	return &pipe{r}, w, err
}

// abandon has nothing to do on Windows, where ending the job closes every writer.
func (p *pipe) abandon() {}

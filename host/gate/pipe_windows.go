package gate

import (
	"io"
	"os"
)

// newPipe has nothing to add on Windows, where ending the job closes every writer.
func newPipe(file *os.File) io.Reader { return file }

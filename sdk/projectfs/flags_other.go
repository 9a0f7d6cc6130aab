//go:build !unix

package projectfs

import "os"

const openFlags = os.O_RDONLY

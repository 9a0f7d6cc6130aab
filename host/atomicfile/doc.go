// Package atomicfile replaces a file so that a crash leaves its old content or its new, never a part.
package atomicfile

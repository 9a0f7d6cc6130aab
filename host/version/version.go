// Package version says which goalhost this is.
package version

// Number is a semantic version with no "v". A release sets it with -ldflags -X.
var Number = "0.1.0"

// Package speed times whole goalhost processes, each in turn with what it is
// compared to, and reports the ratio of their medians:
//
//	go test ./cmd/goalhost/speed -bench . -benchtime 200x
package speed

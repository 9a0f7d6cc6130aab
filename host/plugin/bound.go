package plugin

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const (
	maxTables       = 8
	maxTableEntries = 1 << 20

	tableSection = 4
	codeSection  = 10
	// wasmHeader is the magic number and version 1; a component has another version.
	wasmHeader = "\x00asm\x01\x00\x00\x00"
	// emptyLoop is `loop end`.
	emptyLoop = "\x03\x40\x0b"
	// trapBody is a function of three bytes: no locals, `unreachable`, `end`.
	trapBody = "\x03\x00\x00\x0b"
	// goPrologue is `global.get 0; local.set 1; loop`, with which Go starts a function that calls another.
	goPrologue = "\x23\x00\x21\x01\x03\x40"
)

// bound closes two gaps in wazero's limits by rewriting a module. wazero looks
// at the clock only in loops, so recursion alone could run for ever and stall
// the host's garbage collector with it: each function gets an empty loop. And
// tables grow outside the memory limit: each gets a maximum.
func bound(code []byte) ([]byte, error) { return rewrite(code, (*decoder).boundFunctions) }

// outline is the bounded module with a trap in place of each function's body.
func outline(code []byte) ([]byte, error) { return rewrite(code, (*decoder).trapFunctions) }

// rewrite copies a module, with its tables bounded and its code section replaced.
func rewrite(code []byte, functions func(*decoder) []byte) ([]byte, error) {
	rest, ok := bytes.CutPrefix(code, []byte(wasmHeader))
	if !ok {
		return nil, errors.New("it does not start as one")
	}
	in := &decoder{rest: rest}
	out := append(make([]byte, 0, len(code)+len(code)/16), wasmHeader...)
	for len(in.rest) > 0 {
		id := in.number()
		section := &decoder{rest: in.take(in.number())}
		out = binary.AppendUvarint(out, id)
		switch id {
		case tableSection:
			out = appendSized(out, section.boundTables())
		case codeSection:
			out = appendSized(out, functions(section))
		default:
			out = appendSized(out, section.rest)
		}
		if in.failed || section.failed {
			return nil, errors.New("it is cut short or damaged")
		}
	}
	return out, nil
}

func (d *decoder) boundTables() []byte {
	count := d.number()
	d.failed = d.failed || count > maxTables
	out := binary.AppendUvarint(nil, count)
	for ; count > 0 && !d.failed; count-- {
		elementType, hasMax, least, most := d.number(), d.number(), d.number(), uint64(maxTableEntries)
		if hasMax != 0 {
			most = min(most, d.number())
		}
		for _, n := range []uint64{elementType, 1, least, most} {
			out = binary.AppendUvarint(out, n)
		}
	}
	return out
}

func (d *decoder) boundFunctions() []byte {
	count := d.number()
	out := binary.AppendUvarint(make([]byte, 0, len(d.rest)+len(d.rest)/16), count)
	for ; count > 0 && !d.failed; count-- {
		function := d.take(d.number())
		body := decoder{rest: function}
		for groups := body.number(); groups > 0 && !body.failed; groups-- {
			body.number() // How many locals,
			body.take(1)  // and of what type.
		}
		d.failed = d.failed || body.failed
		if bytes.HasPrefix(body.rest, []byte(goPrologue)) {
			out = appendSized(out, function)
		} else {
			out = appendSized(out, function[:len(function)-len(body.rest)], []byte(emptyLoop), body.rest)
		}
	}
	return out
}

func (d *decoder) trapFunctions() []byte {
	count := d.number()
	out := binary.AppendUvarint(nil, count)
	for ; count > 0 && !d.failed; count-- {
		d.take(d.number())
		out = append(out, trapBody...)
	}
	return out
}

// appendSized appends the parts after their total length.
func appendSized(out []byte, parts ...[]byte) []byte {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	out = binary.AppendUvarint(out, uint64(size))
	for _, part := range parts {
		out = append(out, part...)
	}
	return out
}

// decoder reads WASM's binary format. Past its end it fails, and yields zeros.
type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(d.rest)
	if size <= 0 {
		*d = decoder{failed: true}
		return 0
	}
	d.rest = d.rest[size:]
	return n
}

func (d *decoder) take(n uint64) []byte {
	if n > uint64(len(d.rest)) {
		*d = decoder{failed: true}
		return nil
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

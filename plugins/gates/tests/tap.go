package tests

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// point is a TAP line that begins with "ok" or "not ok".
type point struct {
	indent          int
	name            string
	failed, skipped bool
	// opens is set where the subtests follow in braces; otherwise they come first.
	opens bool
	notes []string
}

// closing stands for a brace that ends subtests, so that the next point does not take them for its own.
const closing = "}"

func (r *report) readTAP(text string) {
	var points []point
	planned, hasPlan, numbered, inYAML := 0, false, false, false
	for line := range strings.Lines(withoutProveVerdicts(text)) {
		line = strings.TrimRight(line, " \n")
		trimmed := strings.TrimLeft(line, " ")
		indent, last, count := len(line)-len(trimmed), len(points)-1, 0
		switch p, isPoint := parsePoint(trimmed); {
		case last >= 0 && (inYAML || trimmed == "---" && indent > 0):
			inYAML = trimmed != "..."
			points[last].notes = append(points[last].notes, line[min(indent, points[last].indent):])
		case isPoint:
			p.indent = indent
			points = append(points, p)
			numbered = numbered || strings.HasPrefix(strings.TrimPrefix(line, "not "), "ok 1 - ")
		case trimmed == closing:
			points = append(points, point{indent: indent, name: closing})
		case strings.HasPrefix(line, "1..") && scans(line, "1..%d", &count):
			planned, hasPlan = planned+count, true
		case strings.HasPrefix(trimmed, "Bail out!"):
			r.complain("%s", trimmed)
		case last >= 0 && strings.HasPrefix(trimmed, "#") && !strings.HasPrefix(trimmed, "# Subtest"):
			points[last].notes = append(points[last].notes, trimmed)
		}
	}
	if !hasPlan && !numbered && !strings.Contains(text, "TAP version ") {
		return
	}
	ran := r.addPoints(points)
	if !hasPlan {
		r.complain("the TAP output has no plan, so the tests did not finish")
	} else if ran != planned && !r.partial {
		r.complain("%d tests were planned, but %d ran", planned, ran)
	}
}

// proveVerdict matches the "ok" with which prove ends a file, and what follows it: the next file's name, or the summary.
var proveVerdict = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^ok(?: +<?[\d.]+ m?s\b.*)?\n(\[[\d:]+\]|\S+ \.{2,}(?: |$)|All tests successful|\nTest Summary Report)`)
})

func withoutProveVerdicts(text string) string {
	if !strings.Contains(text, "\nFiles=") {
		return text
	}
	return proveVerdict().ReplaceAllString(text, "$1")
}

func parsePoint(line string) (point, bool) {
	rest, failed := strings.CutPrefix(line, "not ")
	// A tab marks the line with which go test ends a package.
	if rest != "ok" && !strings.HasPrefix(rest, "ok ") || strings.HasPrefix(rest, "ok  \t") {
		return point{}, false
	}
	description, directive, _ := strings.Cut(strings.TrimSuffix(rest[len("ok"):], " {"), " # ")
	name := strings.TrimPrefix(strings.TrimSpace(strings.TrimLeft(description, " 0123456789")), "- ")
	if name == "" || name == closing {
		name = "test" + description
	}
	directive = strings.ToLower(directive)
	excused := strings.HasPrefix(directive, "todo") || !failed && strings.HasPrefix(directive, "skip")
	return point{name: name, failed: failed && !excused, skipped: excused, opens: strings.HasSuffix(rest, " {")}, true
}

// addPoints counts the tests, which are the points with no subtests, and returns how many points are outermost.
func (r *report) addPoints(points []point) (outermost int) {
	for i, p := range points {
		if p.name == closing {
			continue
		}
		if p.indent == 0 {
			outermost++
		}
		subtests := subtestsOf(points, i)
		switch {
		case p.failed && !slices.ContainsFunc(subtests, func(sub point) bool { return sub.failed }):
			r.failures = append(r.failures, failure{name: p.name, output: strings.Join(p.notes, "\n"), ofFile: isScript(p.name)})
		case len(subtests) > 0 || p.opens || slices.Contains(p.notes, "  type: 'suite'"):
			// It is not counted, but may have failed at arming before it had subtests.
			if slices.ContainsFunc(subtests, func(sub point) bool { return !sub.failed && !sub.skipped }) && !p.failed {
				r.passes[key(p.name)]++
			}
		case p.skipped:
			r.skip(p.name)
		case p.indent == 0 && isScript(p.name) && slices.ContainsFunc(p.notes, isNodeTiming):
			r.emptyFiles++
		default:
			r.pass(p.name)
		}
	}
	return outermost
}

func isNodeTiming(note string) bool { return strings.HasPrefix(note, "  duration_ms: ") }

func subtestsOf(points []point, i int) []point {
	isInside := func(j int) bool { return j >= 0 && j < len(points) && points[j].indent > points[i].indent }
	start, end := i, i
	if points[i].opens {
		for start, end = i+1, i+1; isInside(end); {
			end++
		}
		return points[start:end]
	}
	for isInside(start - 1) {
		start--
	}
	return points[start:end]
}

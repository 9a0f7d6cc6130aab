// Package excerpt picks the lines that matter from the output of a failed command.
package excerpt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/sdk"
)

// Budget is about the size of an excerpt that fits a result's Detail.
const Budget = 2000

// Failure is the result of a command that exited with an error.
func Failure(run *sdk.Run) sdk.Result {
	result := sdk.Fail("exit code %d", run.ExitCode)
	lines := read(run.Output)
	if i := slices.IndexFunc(lines, func(l line) bool { return l.kind == failure }); i >= 0 {
		result.Summary += ": " + Clip(strings.TrimSpace(lines[i].text), 120)
	}
	return result.WithDetail(pick(lines, Budget))
}

// Of returns about budget bytes of output, in their order: the first failures
// with the lines around them, the last lines, and then whatever is unusual.
func Of(output string, budget int) string { return pick(read(output), budget) }

func pick(lines []line, budget int) string {
	score(lines)
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(b.score, a.score) })
	brief := len(lines) <= 20
	for i, l := range lines {
		if budget -= cost(l.text); budget < 0 || l.score <= 0 && !brief {
			lines = lines[:i]
			break
		}
	}
	slices.SortFunc(lines, func(a, b line) int { return cmp.Compare(a.number, b.number) })
	var shown []string
	for i, l := range lines {
		if i > 0 && l.number > lines[i-1].number+1 {
			shown = append(shown, "…")
		}
		shown = append(shown, l.text)
	}
	return strings.Join(shown, "\n")
}

// score ranks the lines. Earlier failures come first, since they often cause the later ones.
func score(lines []line) {
	// Plain lines count only near the edges, and far fewer do where a failure is known.
	edge := 100
	if slices.ContainsFunc(lines, func(l line) bool { return l.kind == failure }) {
		edge = 6
	}
	seen := map[kind]int{}
	for i, l := range lines {
		switch l.kind {
		case failure:
			spread(lines, i, max(1000-25*seen[failure], 500))
		case hint:
			spread(lines, i, max(450-5*seen[hint], 200))
		case plain:
			lines[i].score = max(l.score, edge-min(i-seen[routine], len(lines)-1-i))
		case routine:
			lines[i].score = 0
		}
		seen[l.kind]++
	}
	// A tool's last words are its summary.
	for i := max(len(lines)-3, 0); i < len(lines); i++ {
		lines[i].score = max(lines[i].score, 900)
	}
}

// spread gives a line its score, and less to its neighbours the further off they are.
func spread(lines []line, at, score int) {
	const before, after = 3, 10
	lines[at].score = max(lines[at].score, score)
	for _, reach := range []struct{ step, count, loss int }{{-1, before, 120}, {1, after, 30}} {
		for d := 1; d <= reach.count; d++ {
			i := at + d*reach.step
			if i < 0 || i >= len(lines) || lines[i].kind == routine || lines[i].number != lines[at].number+d*reach.step {
				break
			}
			lines[i].score = max(lines[i].score, score-d*reach.loss)
		}
	}
}

// cost is about the length of a line. Numbers count alike, so that a slower run has the same excerpt.
func cost(text string) int {
	total, inNumber := 2, false
	for i := range len(text) {
		if !isDigit(text[i]) {
			total++
		} else if !inNumber {
			total += 3
		}
		inNumber = isDigit(text[i])
	}
	return total
}

// Clip shortens a line to about limit bytes.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

package shell

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// insertion is text to add to a script at an offset. The user's own text is never reprinted.
type insertion struct {
	at   uint
	text string
}

// exposeFailures rewrites the pipelines of script that end in viewers, so that
// they fail if the viewed command does. pipefail would not do: dash lacks it,
// it fails `grep x | wc -l`, and it takes the SIGPIPE from `head` for a failure.
func exposeFailures(shell, script string) string {
	namesViewer := anyof.Contains(script, viewers...)
	if !strings.Contains(script, "|") || !namesViewer || strings.Contains(strings.ToLower(script), "pipestatus") {
		return script
	}
	file, err := parse(shell, script)
	if err != nil {
		// Should the shell understand it after all, too strict is the safe side.
		return "set -o pipefail; " + script
	}
	var insertions []insertion
	output, status := spareDescriptors(script)
	for _, p := range viewedPipelines(file, script) {
		insertions = append(insertions, p.expose(output, status)...)
	}
	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	for _, in := range slices.Backward(insertions) {
		script = script[:in.at] + in.text + script[in.at:]
	}
	return script
}

// expose has each stage report its status on a side channel, where a last
// subshell takes the first failure. A viewer that leaves early is relieved by
// cat, so that the command runs to its end. For `A | V` the result is, in short:
//
//	{ { { (A); echo $? >&9; } | { (V); echo $? >&9; cat >/dev/null; } >&8; } 9>&1 | (collect); } 8>&1
func (p pipeline) expose(output, status int) []insertion {
	report := fmt.Sprintf(` ) %d>&- %d>&-; echo $? >&%[2]d; `, output, status)
	insertions := []insertion{{p.start, "{ { { ( "}, {p.stages[0].pipe, report + "} "}}
	for _, s := range p.stages {
		insertions = append(insertions, insertion{s.start, "{ ( "}, insertion{s.end, report + "command -p cat >/dev/null; } "})
	}
	collect := `c=0; ` + strings.Repeat(`read -r s || s=1; [ "$c" != 0 ] || c=$s; `, len(p.stages)+1) + `exit "$c"`
	insertions[len(insertions)-1].text += fmt.Sprintf(`>&%d; } %d>&1 | ( IFS=; %s ); } %[1]d>&1 `, output, status, collect)
	return insertions
}

// spareDescriptors returns two of the one-digit file descriptors that script does not redirect.
func spareDescriptors(script string) (int, int) {
	fd := 9
	uses := func(fd int) bool {
		return strings.Contains(script, fmt.Sprint(fd, ">")) || strings.Contains(script, fmt.Sprint(fd, "<"))
	}
	for fd > 4 && (uses(fd) || uses(fd-1)) {
		fd--
	}
	return fd - 1, fd
}

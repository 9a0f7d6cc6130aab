package suite

import "slices"

// droppedCheck returns a check that was deleted from a test to which nothing was added, or "".
// A check that turns up in another test, or whose file has as many as before, has only moved.
func droppedCheck(was, now *test, before, after *version) string {
	if !isSubsequence(now.body, was.body) || now.file.liveChecks() >= was.file.liveChecks() {
		return ""
	}
	kept := statedChecks(now.body)
	for _, check := range statedChecks(was.body) {
		if !slices.Contains(kept, check) && after.timesStated()[check] < before.timesStated()[check] {
			return check
		}
	}
	return ""
}

func isSubsequence(part, whole tokens) bool {
	for _, t := range whole {
		if len(part) > 0 && part[0].text == t.text {
			part = part[1:]
		}
	}
	return len(part) == 0
}

// statedChecks returns the text of each check in a body, to the end of its line.
func statedChecks(body tokens) []string {
	var stated []string
	for i := 0; i < len(body) && len(stated) < maxChecks; i++ {
		if isCheck(body, i) && len(claimAt(body, i)) > 0 {
			end := i + 1
			for end < len(body) && !body[end].first {
				end = body.after(end)
			}
			stated, i = append(stated, body[i:end].String()), end-1
		}
	}
	return stated
}

func countStated(tests []*test) map[string]int {
	times := map[string]int{}
	for _, t := range tests {
		for _, check := range statedChecks(t.body) {
			times[check]++
		}
	}
	return times
}

func countLive(tests []*test) (n int) {
	for _, t := range tests {
		n += checksIn(t.body).live
	}
	return n
}

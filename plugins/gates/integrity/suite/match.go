package suite

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// A test that has lost its name lives on in another that took in this share
// of what set it apart. Less will do if the other has a like name, or took its place.
const (
	enoughAlone    = 0.6
	enoughWithHint = 0.3
	// commonplace is how many tests can share a feature before it tells nothing.
	commonplace = 200
)

// successors finds what each test has become; a test that is gone has no entry.
func successors(before, after []*test) map[*test]*test {
	next, previous := map[*test]*test{}, map[*test]*test{}
	for _, key := range []func(*test) string{
		func(t *test) string { return t.file.path + "\x00" + t.name + "\x00" + t.body.String() },
		func(t *test) string { return t.file.path + "\x00" + t.name },
		func(t *test) string { return t.title + "\x00" + t.body.String() },
		func(t *test) string { return t.body.String() },
	} {
		free := map[string][]*test{}
		for _, t := range after {
			if previous[t] == nil {
				k := key(t)
				free[k] = append(free[k], t)
			}
		}
		for _, t := range before {
			if next[t] != nil {
				continue
			}
			if k := key(t); len(free[k]) > 0 {
				next[t], previous[free[k][0]], free[k] = free[k][0], t, free[k][1:]
			}
		}
	}
	if len(next) < len(before) {
		index := newArrivals(before, after, previous)
		for _, t := range before {
			if next[t] == nil {
				if heir := index.heirOf(t, next); heir != nil {
					next[t] = heir
				}
			}
		}
	}
	return next
}

// arrivals indexes what is new in the tests: all of a new test, and what an edited one gained.
type arrivals struct {
	tests []*test
	isNew []bool
	// in lists, for each feature, the tests that gained it.
	in map[string][]int
	// spread counts the earlier tests that had each feature.
	spread map[string]int
}

func newArrivals(before, after []*test, previous map[*test]*test) arrivals {
	a := arrivals{tests: after, in: map[string][]int{}, spread: map[string]int{}}
	had := map[*test]map[string]bool{}
	for _, t := range before {
		had[t] = t.features()
		for feature := range had[t] {
			a.spread[feature]++
		}
	}
	for i, t := range after {
		a.isNew = append(a.isNew, previous[t] == nil)
		for feature := range t.features() {
			if !had[previous[t]][feature] {
				a.in[feature] = append(a.in[feature], i)
			}
		}
	}
	return a
}

// heirOf returns the test that t was renamed to, merged into or split into, or nil.
func (a arrivals) heirOf(t *test, next map[*test]*test) *test {
	shares, total, nearby := map[int]float64{}, 0.0, 0.0
	for _, feature := range slices.Sorted(maps.Keys(t.features())) {
		heirs := a.in[feature]
		if len(heirs) > commonplace {
			continue
		}
		weight := 1 / float64(a.spread[feature])
		if len(feature) == 1 { // unrelated tests share a 2 or an x
			weight /= 4
		}
		total += weight
		for _, i := range heirs {
			shares[i] += weight
		}
		if slices.ContainsFunc(heirs, func(i int) bool { return a.tests[i].file.path == t.file.path }) {
			nearby += weight
		}
	}
	if len(shares) == 0 {
		return nil
	}
	for i := range shares {
		heir := a.tests[i]
		inItsPlace := heir.file.path == t.file.path && heir.follows == next[t.follows]
		if shares[i] /= total; a.isNew[i] && (inItsPlace || alike(t.title, heir.title) || alike(t.title, heir.name)) {
			shares[i] += enoughAlone - enoughWithHint
		}
	}
	best := slices.MaxFunc(slices.Sorted(maps.Keys(shares)), func(i, j int) int { return cmp.Compare(shares[i], shares[j]) })
	if shares[best] >= enoughAlone || nearby/total >= (1+enoughAlone)/2 {
		return a.tests[best]
	}
	return nil
}

// features returns the names and values in a test, less those that any test has.
func (t *test) features() map[string]bool {
	features := map[string]bool{}
	for _, part := range []tokens{t.head, t.body} {
		for _, token := range part {
			if token.kind != punctuation && (token.kind == quoted || !isBoilerplate(token.text)) {
				features[token.text] = true
			}
		}
	}
	return features
}

func isBoilerplate(word string) bool {
	const words = " t if else for in func function def fn let var const return new self this async await test testing Test T" +
		" public void got want err nil Error Errorf Fatal Fatalf Run toBe toEqual equal strictEqual pytest mark "
	return anyof.HasPrefix(word, "assert", "expect") || strings.Contains(words, " "+word+" ")
}

// alike reports whether two titles share most of their words.
func alike(a, b string) bool {
	x, y := titleWords(a), titleWords(b)
	shared := 0
	for _, word := range x {
		if slices.Contains(y, word) {
			shared++
		}
	}
	return shared > 0 && 3*shared >= len(x)+len(y) || shared > 2 && 2*shared >= len(x)
}

func titleWords(title string) []string {
	var spaced strings.Builder
	for _, r := range title {
		if unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	words := strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.DeleteFunc(words, func(word string) bool { return word == "test" })
}

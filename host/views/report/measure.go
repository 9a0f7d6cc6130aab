package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// The size of a chart's drawing area, as in page.html.
const (
	chartWidth  = 300
	chartHeight = 60
)

// Measure is how much was left, turn by turn.
type Measure struct {
	Name   string
	Points []Point
}

// Point is a measure at one turn.
type Point struct {
	Turn  int
	Value float64
}

func measures(g *goal.Goal, events []goal.Event) []Measure {
	all := make([]Measure, len(g.Gates)+1)
	left := &all[len(g.Gates)]
	left.Name = "items left"
	items := map[string]bool{}
	for _, e := range events {
		for _, item := range e.Items {
			items[item.ID] = true
		}
		ev := e.Evaluation
		if ev == nil {
			continue
		}
		for at, gate := range g.Gates {
			if result, _ := ev.Result(gate.Name); result.Measure != nil {
				all[at].Name, all[at].Points = text.Line(gate.Name, 80), append(all[at].Points, Point{ev.Iteration, *result.Measure})
			}
		}
		left.Points = append(left.Points, Point{ev.Iteration, float64(len(items) - ev.Past.ItemsPassed)})
	}
	// A measure that was always 0 has nothing to show.
	return slices.DeleteFunc(all, func(m Measure) bool {
		return !slices.ContainsFunc(m.Points, func(p Point) bool { return p.Value != 0 })
	})
}

// Course says where the measure began and ended.
func (m Measure) Course() string {
	first, last := m.Points[0], m.Points[len(m.Points)-1]
	return fmt.Sprintf("%g at turn %d, %g at turn %d", first.Value, first.Turn, last.Value, last.Turn)
}

// Polyline returns the points as SVG coordinates, on an axis that includes 0.
func (m Measure) Polyline() string {
	low, high := 0.0, 0.0
	for _, p := range m.Points {
		low, high = min(low, p.Value), max(high, p.Value)
	}
	first, last := m.Points[0].Turn, m.Points[len(m.Points)-1].Turn
	var b strings.Builder
	for _, p := range m.Points {
		x := chartWidth * float64(p.Turn-first) / float64(cmp.Or(last-first, 1))
		fmt.Fprintf(&b, "%.1f,%.1f ", x, chartHeight*(high-p.Value)/(high-low))
	}
	return b.String()
}

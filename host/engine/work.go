package engine

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/lesson"
	"github.com/goalhost/goalhost/host/shell"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
	"github.com/goalhost/goalhost/host/worklist"
)

// evidenceTimeout bounds a lesson's command, which belongs to no goal.
const evidenceTimeout = 10 * time.Minute

// NewItem returns the report that adds an item. A name of one word is its id too.
func (e *Engine) NewItem(l *store.Ledger, name, verify string, paths []string) goal.Report {
	item := goal.Item{ID: name, Title: name, Verify: verify, Cwd: e.relativeDir(), Paths: e.fromRoot(paths)}
	if !goal.ValidItemID(name) {
		item.ID = worklist.NextID(e.WithClaims(l).Items)
	}
	return goal.Report{Kind: goal.ItemAdded, Item: item}
}

// Checkpoint returns the report that the work is saved, with what git says of that.
func (e *Engine) Checkpoint(ctx context.Context, note string) (goal.Report, error) {
	checkpoint := &goal.Checkpoint{Note: note}
	git, err := e.Checkout.Git(ctx, e.Env)
	if git != nil {
		checkpoint.Commit, checkpoint.Dirty = git.Commit, len(git.Dirty)
	}
	return goal.Report{Kind: goal.Checkpointed, Checkpoint: checkpoint}, err
}

// VerifyItem runs an item's gate where the caller is, and returns the report of
// how it came out. With attach it first tries that command as the item's gate,
// which must fail, or it could not show that anything was done.
func (e *Engine) VerifyItem(ctx context.Context, l *store.Ledger, id, attach string) (goal.Result, goal.Report, error) {
	g := e.WithClaims(l)
	item, ok := g.Item(id)
	if !ok {
		return goal.Result{}, goal.Report{}, goal.NoSuchItem(id)
	}
	item, err := e.gateToTry(g, item, attach)
	if err != nil {
		return goal.Result{}, goal.Report{}, err
	}
	root, err := e.workplace(g)
	if err != nil {
		return goal.Result{}, goal.Report{}, err
	}
	logs, _ := filesOf(g, root).Logs("verify") // Without a folder there is only no log.
	result := e.runOnce(ctx, g.Contract, root, logs, item.Gate())
	passed := result.Status == goal.Pass
	switch {
	case ctx.Err() != nil:
		return result, goal.Report{}, fmt.Errorf("the gate of item %s was interrupted; run it again", item.ID)
	case attach != "" && passed:
		return result, goal.Report{}, fmt.Errorf("that command passes already, so it cannot show that item %s gets done; attach one that fails now, or park the item for a person to settle", item.ID)
	case attach != "" && result.Status != goal.Fail:
		return result, goal.Report{}, fmt.Errorf("that command %s (%s), and a gate cannot be changed once attached; attach one that runs and fails", views.Outcome(result.Status), result.Summary)
	case attach != "":
		return result, goal.Report{Kind: goal.ItemGated, Item: goal.Item{ID: item.ID, Verify: attach, Cwd: item.Cwd}}, nil
	}
	report := goal.Report{Kind: goal.ItemVerified, Item: goal.Item{ID: item.ID}, Passed: passed, Reason: result.Summary}
	if root != g.Checkout() {
		report.Branch = root
		if git, _ := e.Checkout.Git(ctx, e.Env); git != nil {
			report.Branch = cmp.Or(git.Branch, root)
		}
	}
	return result, report, nil
}

func (e *Engine) gateToTry(g *goal.Goal, item goal.Item, attach string) (goal.Item, error) {
	switch {
	case g.State == goal.Draft:
		return item, notStarted(g.ID)
	case attach != "":
		err := item.CheckUngated()
		item.Verify, item.Cwd = attach, e.relativeDir()
		return item, err
	case item.Verify != "":
		return item, nil
	case item.Proposed == "":
		return item, fmt.Errorf("item %s has no gate; attach one that fails now, with `goalhost item verify %[1]s --verify CMD`", item.ID)
	}
	// Inside the sandbox that it came from, the command can do nothing that the agent cannot.
	if sandboxed, _ := e.Sandboxed(); !sandboxed {
		return item, fmt.Errorf("the gate of item %s came from a sandbox; a person must first run `goalhost accept`", item.ID)
	}
	item.Verify = item.Proposed
	return item, nil
}

// Learn keeps a lesson, verified only if its evidence exits 0 now.
func (e *Engine) Learn(ctx context.Context, l lesson.Lesson) (lesson.Lesson, goal.Result, error) {
	var result goal.Result
	if l.Text = strings.TrimFunc(l.Text, unicode.IsSpace); l.Text == "" || len(l.Text) > lesson.MaxText {
		return l, result, fmt.Errorf("a lesson has 1 to %d bytes; say it in a sentence or two", lesson.MaxText)
	}
	if l.Evidence != "" {
		how := goal.Contract{Shell: shell.Default(e.Env), Limits: goal.Limits{Timeout: goal.Duration(evidenceTimeout)}}
		result = e.runOnce(ctx, how, e.Dir, "", goal.Gate{Name: "evidence", Type: goal.DefaultGateType, Run: l.Evidence})
	}
	l.Time, l.Verified = e.Now().UTC().Truncate(time.Second), result.Status == goal.Pass
	l.Text, l.Evidence, l.Tags = e.Mask(l.Text), e.Mask(l.Evidence), e.maskAll(l.Tags)
	return l, result, lesson.Add(e.ProjectRoot(), l)
}

// ProjectRoot is the root of the caller's checkout. Outside git it is that of the goal around the caller, if there is one.
func (e *Engine) ProjectRoot() string {
	if recent, _ := e.inProject(store.OfProject, 1); len(recent) > 0 && recent[0].Goal.Repo != e.Checkout.Repo && recent[0].Goal.Project != "" {
		return recent[0].Goal.Project
	}
	return e.Checkout.Root
}

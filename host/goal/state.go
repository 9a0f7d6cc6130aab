package goal

// State is where a goal stands.
type State string

// The states of a goal.
const (
	Draft  State = "draft"
	Active State = "active"
	// Waiting goals have background work that will wake the agent.
	Waiting State = "waiting"
	Paused  State = "paused"
	// NeedsPerson is shown as "blocked".
	NeedsPerson State = "blocked"
	Interrupted State = "interrupted"
	Stalled     State = "stalled"
	Exhausted   State = "exhausted"
	Errored     State = "error"
	Cancelled   State = "cancelled"
	Met         State = "met"
)

// Running says that stops are evaluated and the deadline's clock runs.
func (s State) Running() bool { return s == Active || s == Waiting }

// Ended says that the run is over, well or badly, unless a person resumes it.
func (s State) Ended() bool { return !s.Running() && s != Draft && s != Paused }

// Closed says that nobody is expected to take the goal up again.
func (s State) Closed() bool { return s == Met || s == Cancelled }

// exitCodes leaves out 1, which is goalhost's own failure, and 2, which agents read as "keep going".
var exitCodes = []State{3: NeedsPerson, 4: Stalled, 5: Exhausted, 6: Errored, 7: Interrupted, 8: Cancelled, 9: Paused}

// ExitCode is what `run` and `wait` exit with: 0 only for [Met].
func (s State) ExitCode() int {
	if s == Met {
		return 0
	}
	for code, state := range exitCodes {
		if state != "" && state == s {
			return code
		}
	}
	return 1
}

// Phase is what the agent says that it is doing.
type Phase string

// The phases that the host sets itself.
const (
	PhaseOrient     Phase = "orient"
	PhaseCheckpoint Phase = "checkpoint"
	PhaseBlocked    Phase = "blocked"
	// PhaseDone is set only by proof.
	PhaseDone Phase = "done"
)

// ReportablePhases are those that the agent may set.
var ReportablePhases = []Phase{PhaseOrient, "plan", "execute", "verify", PhaseCheckpoint, PhaseBlocked}

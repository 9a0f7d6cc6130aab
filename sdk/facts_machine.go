package sdk

// Machine is what preflight finds on the machine.
type Machine struct {
	// Missing lists the programs that gates start and that are not there.
	Missing []MissingProgram `json:"missing,omitempty"`
	// Resources holds the state of each resource that the goal declares.
	Resources []Resource `json:"resources,omitempty"`
	// Goals are the other unfinished goals, of any project.
	Goals []OtherGoal `json:"goals,omitempty"`
}

// MissingProgram is a program that a gate could not start now.
type MissingProgram struct {
	Gate string `json:"gate"`
	// Name is as the command gives it.
	Name string `json:"name"`
	// InProject says that Name is a path into the project, which the work may yet create.
	InProject bool `json:"in_project,omitempty"`
	// NotExecutable says that the file is there, but may not be run.
	NotExecutable bool `json:"not_executable,omitempty"`
}

// Resource is a declared port, process or simulator.
type Resource struct {
	// Kind is "port", "process" or "simulator".
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Busy says how it is taken, as in "is in use"; it is "" for one that is free.
	Busy string `json:"busy,omitempty"`
	// Unknown says why its state could not be found.
	Unknown string `json:"unknown,omitempty"`
	// HeldBy is the id of another goal that declares it.
	HeldBy string `json:"held_by,omitempty"`
}

// OtherGoal is an unfinished goal.
type OtherGoal struct {
	ID string `json:"id"`
	// Here says that it was armed in this checkout.
	Here bool `json:"here"`
}

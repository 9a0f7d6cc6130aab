package sdk

// Machine is what preflight finds on the machine.
type Machine struct{}

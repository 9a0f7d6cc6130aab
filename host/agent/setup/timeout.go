package setup

import (
	"time"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent"
)

func timeoutOf(hook agent.Hook) time.Duration {
	switch hook {
	case agent.Stop, agent.Prompt:
		return agent.StopTimeout
	case agent.SessionEnd:
		// Agents hold up their own exit for this one, and Codex allows no more.
		return 3 * time.Second
	}
	return time.Minute
}

func (c *client) timeoutIn(entry ownEntry) time.Duration {
	for _, name := range []string{"timeoutSec", "timeout"} {
		if value := entry.value.Get(name); value.Type == gjson.Number {
			return time.Duration(min(value.Num*float64(c.timeoutUnit), float64(365*agent.StopTimeout)))
		}
	}
	return c.defaultTimeout
}

func seconds(d time.Duration) int64 { return int64(d / time.Second) }

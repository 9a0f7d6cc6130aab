package setup

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/sdk"
)

const claudeDefaultCap = 8

func surveyClaudeCap(v *survey) {
	limit := sdk.BlockCap{Blocks: claudeDefaultCap, ResetByTools: true, Setting: agent.ClaudeCapVariable}
	key := settings.Key{"env", agent.ClaudeCapVariable}
	value, l := v.layers.lookup(key...)
	setting := value.String()
	limit.Source = l.path
	if inherited := v.Env.Get(agent.ClaudeCapVariable); !value.Exists() && inherited != "" {
		setting, limit.Source = inherited, "the environment"
	}
	if blocks, err := strconv.Atoi(strings.TrimSpace(setting)); err == nil {
		limit.Blocks = blocks
	}
	if limit.Blocks <= 0 {
		return
	}
	v.facts.BlockCap = &limit
	if l.scope == managedScope {
		limit.Fix = "ask your administrator to raise it, lower --max-iterations, or use `goalhost run`"
		return
	}
	limit.Fix = "arm the goal, which raises it"
	v.raiseCap = func(blocks int) adjustment {
		return adjustment{overridingFile(v, l), key, strconv.Itoa(blocks), fmt.Sprintf("raise the block cap from %d to %d", limit.Blocks, blocks)}
	}
}

package judge

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/goalhost/goalhost/sdk"
)

// askCodex asks Codex in its read-only sandbox, without anything that acts outside that.
func askCodex(ctx context.Context, req *sdk.Request, c Config, question string) (string, error) {
	// Started elsewhere, Codex loads none of the project's config, skills or AGENTS.md, which the agent can write.
	dir, err := os.MkdirTemp("", "goalhost-judge")
	if err != nil {
		return "", fmt.Errorf("the judge has no temporary folder: %w; check TMPDIR", err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	schema := filepath.Join(dir, "verdict.schema.json")
	if err := os.WriteFile(schema, []byte(verdictSchema), 0o600); err != nil {
		return "", err
	}
	settings, err := codexSettings(ctx, dir)
	if err != nil {
		return "", err
	}
	args := append([]string{
		"exec", "--sandbox", "read-only", "--ignore-rules", "--ephemeral", "--skip-git-repo-check", "--output-schema", schema,
	}, settings...)
	if c.Model != "" {
		args = append(args, "--model="+c.Model)
	}
	prompt := fmt.Sprintf("%s\nThe checkout is the folder %q.\n\n%s", instructions, req.Root, question)
	answer, err := runClient(ctx, dir, prompt, "codex", append(args, "-")...)
	return string(answer), err
}

// codexSettings returns the flags that switch off what the sandbox does not cover.
func codexSettings(ctx context.Context, dir string) ([]string, error) {
	flags := []string{"-c", `approval_policy="never"`, "-c", "notify=[]", "-c", `web_search="disabled"`}
	for _, feature := range []string{
		"hooks", "apps", "plugins", "browser_use", "computer_use", "image_generation", "multi_agent", "goals", "memories",
	} {
		// Unlike --disable, this form is accepted by a version that lacks the feature.
		flags = append(flags, "-c", "features."+feature+"=false")
	}
	// MCP servers can only be switched off by name.
	listing, err := runClient(ctx, dir, "", "codex", append([]string{"mcp", "list", "--json"}, flags...)...)
	if err != nil {
		return nil, err
	}
	var servers []struct{ Name string }
	if err := json.Unmarshal(listing, &servers); err != nil {
		return nil, clientFailure("codex", "its list of MCP servers is not JSON")
	}
	var off []string
	for _, server := range servers {
		off = append(off, strconv.Quote(server.Name)+"={enabled=false}")
	}
	return append(flags, "-c", "mcp_servers={"+strings.Join(off, ",")+"}"), nil
}

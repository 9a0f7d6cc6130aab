package paths

import (
	"path"
	"slices"
	"strings"
)

// HoldsKeys knows by its name a file in which people keep credentials.
func HoldsKeys(name string) bool {
	name = "/" + strings.ToLower(name)
	base := name[strings.LastIndexByte(name, '/'):]
	has := func(s string, parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
	}
	switch path.Ext(base) {
	case ".env", ".envrc", ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".tfvars", ".tfstate",
		".npmrc", ".pypirc", ".netrc", ".pgpass", ".htpasswd", ".git-credentials", ".vars":
		return true
	case "", ".json", ".yaml", ".yml", ".toml", ".ini", ".txt", ".properties", ".conf", ".cfg", ".xml":
		// Agents' settings carry keys in their `env` tables.
		if has(base, "secret", "credential", "service-account", "service_account", "kubeconfig", "mcp.json", ".local.") ||
			has(name, "/.claude/", "/.codex/", "/.cursor/", "/.gemini/", "/.ssh/", "/.aws/", "/.docker/", "/secrets/") {
			return true
		}
	}
	return has(base, "/.env.", "/.env-", "/.env_", "/id_rsa", "/id_ecdsa", "/id_ed25519")
}

package paths

import (
	"path"
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// HoldsKeys knows by its name a file in which people keep credentials.
func HoldsKeys(name string) bool {
	name = "/" + strings.ToLower(name)
	base := name[strings.LastIndexByte(name, '/'):]
	switch path.Ext(base) {
	case ".env", ".envrc", ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".tfvars", ".tfstate",
		".npmrc", ".yarnrc", ".pypirc", ".netrc", ".pgpass", ".htpasswd", ".git-credentials", ".vars":
		return true
	case "", ".json", ".yaml", ".yml", ".toml", ".ini", ".txt", ".properties", ".conf", ".cfg", ".xml":
		// Agents' settings carry keys in their `env` tables.
		if anyof.Contains(base, "secret", "credential", "service-account", "service_account", "kubeconfig", "mcp.json", ".yarnrc.", ".local.") ||
			anyof.Contains(name, "/.claude/", "/.codex/", "/.cursor/", "/.gemini/", "/.ssh/", "/.aws/", "/.docker/", "/secrets/") {
			return true
		}
	}
	return anyof.Contains(base, "/.env.", "/.env-", "/.env_", "/id_rsa", "/id_ecdsa", "/id_ed25519")
}

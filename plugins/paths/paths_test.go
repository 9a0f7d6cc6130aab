package paths

import "testing"

func TestPatterns(t *testing.T) {
	for _, test := range []struct {
		pattern, name    string
		match, protected bool
	}{
		{".env", "api/.env", true, true},
		{"/.env", "api/.env", false, false},
		{"./Makefile", "Makefile", true, true},
		{"*.{pem,key}", "a/b/c.pem", true, true},
		{"db/", "db/migrations/1.sql", true, true},
		{"db/*.sql", "db/migrations/1.sql", false, false},
		{"db/**/*.sql", "db/migrations/1.sql", true, true},
		{"db", "dbx/1.sql", false, false},
		{".", "a/b", true, true},
		{"app/[id]", "app/[id]/page.tsx", true, true},
		{"tests/**", "tests/__pycache__/a.pyc", true, false},
		{"tests/**/*", "tests/a.pyc", true, false},
		{"node_modules", "node_modules/a/b.js", true, true},
	} {
		patterns := []string{test.pattern}
		if match, protected := Match(patterns, test.name), Protected(patterns, test.name); match != test.match || protected != test.protected {
			t.Errorf("%+v: match is %v, protected %v", test, match, protected)
		}
	}
}

func TestHoldsKeys(t *testing.T) {
	for name, want := range map[string]bool{
		".env": true, "api/.ENV.local": true, "prod.env": true, "tls/server.key": true, ".claude/settings.json": true,
		"config/secrets.yml": true, "id_rsa": true, ".yarnrc.yml": true, "tests/test_secrets.py": false, "package.json": false, "env.go": false,
	} {
		if HoldsKeys(name) != want {
			t.Errorf("HoldsKeys(%q) should be %v", name, want)
		}
	}
}

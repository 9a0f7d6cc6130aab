package recipe

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

func isPackageRunner(program string) bool {
	return slices.Contains([]string{"npm", "yarn", "pnpm", "bun", "turbo", "lerna", "npm-run-all", "run-s", "run-p", "concurrently"}, program)
}

// packageCommand follows `npm test`, `yarn lint`, `run-s test:*` and their kin.
func (r *Recipe) packageCommand(at place, program string, args []string) {
	var names []string
	everywhere := program == "turbo" || program == "lerna"
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		flag, value, joined := strings.Cut(args[i], "=")
		switch flag {
		case "--prefix", "--cwd", "--dir", "-C", "-w", "--workspace", "workspace", "--filter", "-F":
			if !joined && i+1 < len(args) && (flag != "-w" || program == "npm") {
				i++
				value = args[i]
			}
			if slices.Contains([]string{"--prefix", "--cwd", "--dir", "-C"}, flag) {
				at.dir = path.Join(at.dir, value)
			} else {
				everywhere = true
			}
		case "-r", "--recursive", "-ws", "--workspaces", "workspaces":
			everywhere = true
		case "exec", "dlx", "x":
			r.command(at, append([]string{"npx"}, args[i+1:]...))
			return
		case "run", "run-script", "foreach":
		default:
			if args[i][0] != '-' {
				names = append(names, args[i])
			}
		}
	}
	for _, name := range r.scriptNames(at, program, names) {
		r.packageScript(r.packageOf(at.dir), name)
		// Only a package that has changed can matter, so there is no need to find the others.
		for _, changed := range r.files.Changed() {
			if everywhere && path.Base(changed) == "package.json" && !strings.Contains(changed, "node_modules/") {
				r.packageScript(path.Dir(changed), name)
			}
		}
	}
}

// Obeys reports whether a setting in a package manager's config bears on the recipe.
func (r *Recipe) Obeys(config, setting string) bool {
	isHook := func(part Part) bool {
		return part.Kind == Hook && !part.Missing && path.Base(part.Path) == "package.json"
	}
	if setting == "ignore-scripts" && !slices.ContainsFunc(slices.Collect(maps.Values(r.Parts)), isHook) {
		return false // it leaves out only `pre` and `post` scripts
	}
	folder, _ := path.Split(config)
	return slices.ContainsFunc(r.managed, func(dir string) bool { return strings.HasPrefix(dir+"/", folder) })
}

// scriptNames returns the scripts that a runner's arguments ask for.
func (r *Recipe) scriptNames(at place, program string, args []string) []string {
	if slices.Contains([]string{"npm", "yarn", "pnpm", "bun", "node"}, program) {
		if len(args) > 0 && (args[0] == "t" || args[0] == "tst") {
			return []string{"test"}
		}
		if len(args) > 0 && program == "bun" && path.Ext(args[0]) != "" {
			r.script(at, args[0], false)
		}
		return args[:min(len(args), 1)]
	}
	var names []string
	for _, arg := range args {
		pattern, short := strings.CutPrefix(arg, "npm:")
		if program == "concurrently" && !short {
			r.shell(at, arg)
			continue
		}
		names = append(names, pattern)
		for _, name := range slices.Sorted(maps.Keys(r.scriptsOf(r.packageOf(at.dir)))) {
			if ok, _ := path.Match(pattern, name); ok {
				names = append(names, name)
			}
		}
	}
	return names
}

// packageOf returns the folder of the package.json that applies in dir.
func (r *Recipe) packageOf(dir string) string {
	for at := dir; ; at = path.Dir(at) {
		if _, exists := r.files.Read(path.Join(at, "package.json")); exists {
			return at
		}
		if at == path.Dir(at) {
			return dir
		}
	}
}

func (r *Recipe) scriptsOf(dir string) map[string]string {
	text, _ := r.files.Read(path.Join(dir, "package.json"))
	var manifest struct {
		Scripts map[string]string `json:"scripts"`
	}
	_ = json.Unmarshal([]byte(text), &manifest) // a broken manifest defines no script
	return manifest.Scripts
}

func (r *Recipe) packageScript(dir, name string) {
	r.managed = append(r.managed, dir)
	scripts := r.scriptsOf(dir)
	add := func(name string, kind Kind) {
		command, defined := scripts[name]
		part := Part{Name: fmt.Sprintf("the package script %q", name), Path: path.Join(dir, "package.json"), Text: command, Kind: kind, Missing: !defined}
		r.add(dir, part, func() { r.shell(place{dir: dir}, command) })
	}
	add(name, Commands)
	if _, defined := scripts[name]; defined {
		add("pre"+name, Hook)
		add("post"+name, Hook)
	}
}

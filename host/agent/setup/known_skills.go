package setup

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

const maxSkillSize = 4 << 20

// addSkills keeps the first skill of each name, which shadows the rest.
func (v *survey) addSkills(skills ...sdk.Skill) {
	for _, skill := range skills {
		if !slices.ContainsFunc(v.facts.Skills, func(s sdk.Skill) bool { return s.Name == skill.Name }) {
			v.facts.Skills = append(v.facts.Skills, skill)
		}
	}
}

// addSkillFolders adds the skills of the agent's own folder, and of other
// folders that it reads, in the project and then in the home.
func (v *survey) addSkillFolders(others ...string) {
	for _, scope := range []Scope{ProjectScope, UserScope} {
		v.addSkills(skillsIn(filepath.Join(v.folder(v.client, scope), "skills"))...)
	}
	for _, dir := range append(upTo(v.Dir, v.Project), v.Env.Home()) {
		for _, folder := range others {
			v.addSkills(skillsIn(filepath.Join(dir, folder, "skills"))...)
		}
	}
}

func (v *survey) addBuiltIn(skills, commands string) {
	for name := range strings.FieldsSeq(skills) {
		v.addSkills(sdk.Skill{Name: name, ModelInvocable: true})
	}
	for name := range strings.FieldsSeq(commands) {
		v.addSkills(sdk.Skill{Name: name, Why: "it is a built-in command, which only a person can type"})
	}
}

// addTypedOnly adds commands that the agent expands for a person and never offers to its model.
func (v *survey) addTypedOnly(commands []sdk.Skill) {
	for _, command := range commands {
		command.ModelInvocable, command.Why = false, "it is a command, which only a person can type"
		v.addSkills(command)
	}
}

// skillsIn lists each folder/NAME/SKILL.md, also under the name that it gives itself.
func skillsIn(folder string) []sdk.Skill {
	var skills []sdk.Skill
	for _, dir := range filesIn(folder, "") {
		path := filepath.Join(dir, "SKILL.md")
		content, err := text.ReadFile(path, maxSkillSize)
		if err != nil {
			continue
		}
		skills = append(skills, describeSkill(filepath.Base(dir), path, content))
		if name := frontMatter(content, "name"); name != "" {
			skills = append(skills, describeSkill(name, path, content))
		}
	}
	return skills
}

// commandsIn names a command in a subfolder FOLDER:NAME.
func commandsIn(folder, extension string) []sdk.Skill {
	var commands []sdk.Skill
	// A folder that cannot be read offers no commands, so no error is returned.
	_ = fs.WalkDir(os.DirFS(folder), ".", func(file string, _ fs.DirEntry, _ error) error {
		path := filepath.Join(folder, file)
		if name, ok := strings.CutSuffix(file, extension); ok {
			if content, err := text.ReadFile(path, maxSkillSize); err == nil {
				commands = append(commands, describeSkill(strings.ReplaceAll(name, "/", ":"), path, content))
			}
		}
		return nil
	})
	return commands
}

func describeSkill(name, path, content string) sdk.Skill {
	if strings.EqualFold(frontMatter(content, "disable-model-invocation"), "true") {
		return sdk.Skill{Name: name, Source: path, Why: "it sets disable-model-invocation: true"}
	}
	return sdk.Skill{Name: name, Source: path, ModelInvocable: true}
}

// frontMatter reads one line and not the whole as YAML, since agents forgive front matter that is not.
func frontMatter(content, key string) string {
	head, ok := strings.CutPrefix(content, "---")
	if !ok {
		return ""
	}
	head, _, _ = strings.Cut(head, "\n---")
	for line := range strings.Lines(head) {
		if value, ok := strings.CutPrefix(line, key+":"); ok {
			value, _, _ = strings.Cut(value, " #")
			return strings.Trim(value, " \t\n\"'")
		}
	}
	return ""
}

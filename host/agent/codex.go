package agent

// Codex is OpenAI's command line. Its payloads and replies have Claude Code's form.
var Codex = Client{
	Name: "codex", Title: "Codex", Program: "codex", resume: "resume",
	Folder: ".codex", FolderVariable: "CODEX_HOME",
	sessionVariable: "CODEX_THREAD_ID", shellVariable: "CODEX_SESSION_ID",
	Events: []HookName{
		{Stop, "Stop"}, {SessionStart, "SessionStart"}, {Prompt, "UserPromptSubmit"},
		{SessionEnd, "SessionEnd"},
	},
	reply: blockReply,
}

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/sashabaranov/go-openai"
)

func init() { scriptCommands["judgemodel"] = serveJudgeModel }

// judgemodel FILE makes a model on loopback the user's judge. It answers with FILE's
// lines, each `say TEXT` or `TOOL ARGUMENTS`, and then fails. $WORK/judge.log gets its requests.
func serveJudgeModel(ts *testscript.TestScript, _ bool, args []string) {
	replies := strings.Split(strings.TrimSpace(ts.ReadFile(args[0])), "\n")
	logFile := filepath.Join(ts.Getenv("WORK"), "judge.log")
	var mu sync.Mutex
	var heard []byte
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		body, _ := io.ReadAll(r.Body)
		heard = fmt.Appendf(heard, "%s %s\n", r.Header.Get("Authorization"), body)
		if os.WriteFile(logFile, heard, 0o600) != nil || len(replies) == 0 {
			http.Error(w, "the model is gone", http.StatusInternalServerError)
			return
		}
		_ = json.NewEncoder(w).Encode(openai.ChatCompletionResponse{Choices: []openai.ChatCompletionChoice{{Message: judgeReply(replies[0])}}})
		replies = replies[1:]
	}))
	ts.Defer(server.Close)

	dir := filepath.Join(ts.Getenv("HOME"), ".config", "goalhost")
	config := fmt.Sprintf("[judge]\nendpoint = %q\nmodel = \"scripted\"\nkey_env = \"JUDGE_PASS\"\n", server.URL+"/v1")
	ts.Check(os.MkdirAll(dir, 0o700))
	ts.Check(os.WriteFile(filepath.Join(dir, "config.toml"), []byte(config), 0o600))
}

func judgeReply(line string) openai.ChatCompletionMessage {
	message := openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant}
	if tool, rest, _ := strings.Cut(line, " "); tool == "say" {
		message.Content = rest
	} else {
		message.ToolCalls = []openai.ToolCall{{ID: "1", Type: openai.ToolTypeFunction, Function: openai.FunctionCall{Name: tool, Arguments: rest}}}
	}
	return message
}

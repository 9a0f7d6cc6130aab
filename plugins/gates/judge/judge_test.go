package judge

import (
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sashabaranov/go-openai"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/sdktest"
)

type message = openai.ChatCompletionMessage

func call(tool, arguments string) message {
	return message{ToolCalls: []openai.ToolCall{{ID: "1", Function: openai.FunctionCall{Name: tool, Arguments: arguments}}}}
}

const met = `{"verdict": "met", "reason": "It is there."}`

// converse judges a project with a model that gives the replies, and then
// repeats the last. It also returns the last request, which holds all before it.
func converse(t *testing.T, files sdktest.Files, replies ...message) (sdktest.Answer, string) {
	t.Helper()
	var heard []byte
	answer := judgeWith(t, files, func(w http.ResponseWriter, r *http.Request) {
		heard, _ = io.ReadAll(r.Body)
		_ = json.NewEncoder(w).Encode(openai.ChatCompletionResponse{Choices: []openai.ChatCompletionChoice{{Message: replies[0]}}})
		replies = replies[min(1, len(replies)-1):]
	})
	return answer, string(heard)
}

func judgeWith(t *testing.T, files sdktest.Files, model http.HandlerFunc) sdktest.Answer {
	t.Helper()
	server := httptest.NewServer(model)
	defer server.Close()
	t.Setenv("JUDGE_PASS", "not-a-real-key")
	return sdktest.Run(t, Gate(), sdktest.Case{Files: files, With: Config{Endpoint: server.URL, Model: "m", KeyEnv: "JUDGE_PASS"}})
}

func TestVerdicts(t *testing.T) {
	for reply, want := range map[string]sdk.Status{
		met:                                  sdk.StatusPass,
		"```json\n" + met + "\n```":          sdk.StatusPass,
		"<think>Let me see.</think>" + met:   sdk.StatusPass,
		`{"verdict":"not_yet","reason":"x"}`: sdk.StatusFail,
		`{"verdict":"blocked","reason":"x"}`: sdk.StatusBlocked,
	} {
		answer, _ := converse(t, nil, message{Content: reply})
		answer.Want(want)
	}
}

func TestAnUnclearAnswerIsAnError(t *testing.T) {
	for _, reply := range []string{
		"", "met", "null", `{"verdict":"met"}`, `{"verdict":"mostly met","reason":"x"}`, `{"verdict":true,"reason":"x"}`,
		"I cannot say " + met, met + " would be wrong", "<think>" + met,
	} {
		answer, _ := converse(t, nil, message{Content: reply})
		answer.WantError("no clear verdict")
	}
}

func TestAVerdictBesideUnreadResultsDoesNotCount(t *testing.T) {
	hasty := call("read", `{"path":"a"}`)
	hasty.ToolCalls = append(hasty.ToolCalls, call("verdict", met).ToolCalls...)
	answer, _ := converse(t, nil, hasty, call("verdict", `{"verdict":"not_yet","reason":"No a."}`))
	answer.Want(sdk.StatusFail, "No a.")
}

func TestTools(t *testing.T) {
	files := sdktest.Files{
		"docs/a.md": "one\r\ntwo\r\n", ".env": "two=hidden", ".git/config": "two=hidden",
		"node_modules/m.js": "two=hidden", "image.png": "two\x00hidden", "long.txt": strings.Repeat("line\n", 9000),
	}
	for _, c := range []struct{ tool, arguments, want string }{
		{"list", ``, `docs/\nimage.png`},
		{"read", `{"path":"./docs/a.md"}`, `1: one\n2: two\n"`},
		{"read", `{"path":"/project/docs/a.md","from_line":2}`, `"2: two\n"`},
		{"read", `{"path":"long.txt"}`, "there is more"},
		{"read", `{"path":"docs/../.env"}`, "may hold credentials"},
		{"read", `{"path":".git/config"}`, "may hold credentials"},
		{"read", `{"path":"image.png"}`, "not UTF-8 text"},
		{"read", `{"path":"../other"}`, "outside the checkout"},
		{"read", `{"path":"/other"}`, "outside the checkout"},
		{"read", `{"path":7}`, "error: json"},
		{"search", `{"pattern":"tw+o"}`, `"docs/a.md:2: two\n"`},
		{"search", `{"pattern":"line"}`, "there is more"},
		{"search", `{"pattern":"("}`, "error parsing regexp"},
		{"search", `{"pattern":"x","path":"missing"}`, "does not exist"},
		{"write", `{"path":"a"}`, "the tools are list, read and search"},
	} {
		answer, heard := converse(t, files, call(c.tool, c.arguments), call("verdict", met))
		answer.Want(sdk.StatusPass)
		if !strings.Contains(heard, c.want) || strings.Contains(heard, "hidden") {
			t.Errorf("%s %s: want %s in %.2500s", c.tool, c.arguments, c.want, heard)
		}
	}
}

func TestALinkToKeysIsNotRead(t *testing.T) {
	p := project{files: fstest.MapFS{".env": {Data: []byte("hidden")}, "settings": {Mode: fs.ModeSymlink, Data: []byte(".env")}}}
	if lines, err := p.lines("settings"); err == nil {
		t.Errorf("read %q", lines)
	}
}

func TestAJudgementIsBounded(t *testing.T) {
	answer, heard := converse(t, sdktest.Files{"a": strings.Repeat("line\n", 9000)}, call("read", `{"path":"a"}`))
	answer.WantError("no verdict in 40 steps")
	if len(heard) > maxRead*3/2 {
		t.Errorf("the last request has %d bytes", len(heard))
	}
}

func TestAFailingEndpointIsAnError(t *testing.T) {
	for want, model := range map[string]http.HandlerFunc{
		"refused Bearer ***": func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, "refused "+r.Header.Get("Authorization"), http.StatusUnauthorized)
		},
		"redirects elsewhere": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/moved", http.StatusTemporaryRedirect)
		},
		"holds no message": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "{}") },
		"too large": func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, strings.Repeat(" ", maxResponse+1))
		},
	} {
		judgeWith(t, nil, model).WantError(want)
	}
}

func FuzzParseVerdict(f *testing.F) {
	f.Add(met)
	f.Add("<think></think>```json\n{\"verdict\":\"blocked\"}```")
	f.Fuzz(func(t *testing.T, answer string) {
		v, err := parseVerdict(answer)
		if err == nil && (v.Reason == "" || (v.result().Status == sdk.StatusPass) != (v.Verdict == "met")) {
			t.Errorf("%q gives %+v", answer, v)
		}
	})
}

package scripted

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

type object = map[string]any

// A format writes a step as one API does.
type format func(w http.ResponseWriter, step Step, id string)

// Every answer reports these sizes, unless its step has Tokens.
const inputTokens, outputTokens = 100, 10

func formatOf(path string) (format, bool) {
	for suffix, write := range map[string]format{
		"/v1/messages":           anthropicMessages,
		"/v1/responses":          openAIResponses,
		"/v1/chat/completions":   chatCompletions,
		":streamGenerateContent": geminiStream,
		":generateContent":       geminiWhole,
	} {
		if strings.HasSuffix(path, suffix) {
			return write, true
		}
	}
	return nil, false
}

// tool returns the step's tool call, given the name and argument of the client's shell tool.
func (s Step) tool(shell, argument string) (name string, input object) {
	if s.Command == "" {
		return s.Tool, s.Input
	}
	return shell, object{argument: s.Command}
}

func (s Step) tokens() int { return cmp.Or(s.Tokens, inputTokens) }

func anthropicMessages(w http.ResponseWriter, step Step, id string) {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": step.Text}, "end_turn"
	if name, input := step.tool("Bash", "command"); name != "" {
		block = object{"type": "tool_use", "id": "toolu_" + id, "name": name, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": encode(input)}, "tool_use"
	}
	writeEvents(w,
		object{"type": "message_start", "message": object{
			"id": "msg_" + id, "type": "message", "role": "assistant", "model": "scripted", "content": []any{},
			"usage": object{"input_tokens": step.tokens(), "output_tokens": 0},
		}},
		object{"type": "content_block_start", "index": 0, "content_block": block},
		object{"type": "content_block_delta", "index": 0, "delta": delta},
		object{"type": "content_block_stop", "index": 0},
		object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": object{"output_tokens": outputTokens}},
		object{"type": "message_stop"},
	)
}

func openAIResponses(w http.ResponseWriter, step Step, id string) {
	item := object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": step.Text}}}
	if name, input := step.tool("exec_command", "cmd"); name != "" {
		item = object{"type": "function_call", "call_id": "call_" + id, "name": name, "arguments": encode(input)}
	}
	usage := object{"input_tokens": step.tokens(), "output_tokens": outputTokens, "total_tokens": step.tokens() + outputTokens}
	writeEvents(w,
		object{"type": "response.created", "response": object{"id": "resp_" + id}},
		object{"type": "response.output_item.done", "item": item},
		object{"type": "response.completed", "response": object{"id": "resp_" + id, "usage": usage}},
	)
}

func chatCompletions(w http.ResponseWriter, step Step, id string) {
	delta, finish := object{"role": "assistant", "content": step.Text}, "stop"
	if name, input := step.tool("bash", "command"); name != "" {
		if step.Command != "" {
			input["description"] = "Run a command"
		}
		call := object{"index": 0, "id": "call_" + id, "type": "function", "function": object{"name": name, "arguments": encode(input)}}
		delta, finish = object{"role": "assistant", "tool_calls": []object{call}}, "tool_calls"
	}
	chunk := func(choice object) object {
		return object{"id": "chat_" + id, "object": "chat.completion.chunk", "model": "scripted", "choices": []object{choice}}
	}
	last := chunk(object{"index": 0, "delta": object{}, "finish_reason": finish})
	last["usage"] = object{"prompt_tokens": step.tokens(), "completion_tokens": outputTokens, "total_tokens": step.tokens() + outputTokens}
	writeEvents(w, chunk(object{"index": 0, "delta": delta}), last)
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func geminiStream(w http.ResponseWriter, step Step, _ string) { writeEvents(w, geminiAnswer(step)) }

func geminiWhole(w http.ResponseWriter, step Step, _ string) {
	writeJSON(w, http.StatusOK, geminiAnswer(step))
}

func geminiAnswer(step Step) object {
	part := object{"text": step.Text}
	if name, input := step.tool("run_shell_command", "command"); name != "" {
		part = object{"functionCall": object{"name": name, "args": input}}
	}
	return object{
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": step.tokens(), "candidatesTokenCount": outputTokens, "totalTokenCount": step.tokens() + outputTokens},
	}
}

// writeError writes a body that all four APIs' clients can read.
func writeError(w http.ResponseWriter, step Step) {
	writeJSON(w, step.Status, object{"type": "error", "error": object{"code": step.Status, "message": step.Text}})
}

func writeJSON(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	fmt.Fprint(w, encode(body))
}

// writeEvents writes server-sent events, naming those that have a type.
func writeEvents(w http.ResponseWriter, events ...object) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
}

func encode(value object) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // A script's Input is not JSON: a mistake in the test.
	}
	return string(data)
}

package judge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"github.com/sashabaranov/go-openai"

	"github.com/goalhost/goalhost/sdk"
)

// The bounds of one judgement: requests, bytes in each response, and bytes of all tool results.
const (
	maxSteps    = 40
	maxResponse = 4 << 20
	maxRead     = 400 << 10
)

const wrapUp = "Stop reading, and call the tool `verdict` now."

// askEndpoint holds a conversation with an OpenAI-compatible endpoint, and serves its tool calls.
func askEndpoint(ctx context.Context, req *sdk.Request, c Config, question string) (string, error) {
	key := os.Getenv(c.KeyEnv)
	if c.KeyEnv != "" && key == "" {
		return "", errors.New("the variable that the judge's key_env names is not set; export it before you start the agent")
	}
	config := openai.DefaultConfig(key)
	config.BaseURL = strings.TrimSuffix(strings.TrimRight(c.Endpoint, "/"), "/chat/completions")
	config.HTTPClient = confinedClient{}
	talk := conversation{
		client:  openai.NewClientWithConfig(config),
		project: project{files: req.Project, root: req.Root},
		request: openai.ChatCompletionRequest{Model: c.Model, Tools: toolDefinitions()},
	}
	talk.say(openai.ChatMessageRoleSystem, instructions+"Give that answer by calling the tool `verdict`.\n")
	talk.say(openai.ChatMessageRoleUser, question)
	answer, err := talk.untilVerdict(ctx)
	if err != nil {
		// Endpoints echo a key that they refuse.
		return "", fmt.Errorf("the judge's endpoint failed: %s; check that it runs, and its settings %s", oneLine(hide(err.Error(), key)), userTable)
	}
	return hide(answer, key), nil
}

func hide(text, key string) string {
	// Servers that want no key are given a word such as "none", which is no secret.
	if len(key) < 8 {
		return text
	}
	return strings.ReplaceAll(text, key, "***")
}

type conversation struct {
	client  *openai.Client
	project project
	request openai.ChatCompletionRequest
	// read counts the bytes of tool results.
	read int
	// reminded says that the model has been told once how to answer.
	reminded bool
}

func (c *conversation) say(role, text string) {
	c.request.Messages = append(c.request.Messages, openai.ChatCompletionMessage{Role: role, Content: text})
}

func (c *conversation) untilVerdict(ctx context.Context) (string, error) {
	for step := 1; step <= maxSteps; step++ {
		if step == maxSteps {
			c.say(openai.ChatMessageRoleUser, wrapUp)
		}
		response, err := c.client.CreateChatCompletion(ctx, c.request)
		if err != nil {
			return "", err
		}
		if len(response.Choices) == 0 {
			return "", errors.New("its response holds no message")
		}
		if answer, final := c.take(ctx, response.Choices[0].Message); final {
			return answer, nil
		}
	}
	return "", fmt.Errorf("the model gave no verdict in %d steps", maxSteps)
}

// take returns the model's answer if this message is its last, and otherwise replies to it.
func (c *conversation) take(ctx context.Context, message openai.ChatCompletionMessage) (answer string, final bool) {
	calls := message.ToolCalls
	if len(calls) == 1 && calls[0].Function.Name == verdictTool {
		return calls[0].Function.Arguments, true
	}
	c.request.Messages = append(c.request.Messages, message)
	if len(calls) == 0 {
		if _, err := parseVerdict(message.Content); err == nil || c.reminded {
			return message.Content, true
		}
		c.reminded = true
		c.say(openai.ChatMessageRoleUser, "Give your answer by calling the tool `verdict`.")
	}
	for _, call := range calls {
		result := wrapUp
		if c.read < maxRead {
			result = c.project.serve(ctx, call.Function)
		}
		c.read += len(result)
		c.request.Messages = append(c.request.Messages,
			openai.ChatCompletionMessage{Role: openai.ChatMessageRoleTool, ToolCallID: call.ID, Content: result})
	}
	return "", false
}

// confinedClient follows no redirect, so that the code goes only where the user said, and bounds each response.
type confinedClient struct{}

func (confinedClient) Do(request *http.Request) (*http.Response, error) {
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error {
		return errors.New("it redirects elsewhere")
	}}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	response.Body = http.MaxBytesReader(nil, response.Body, maxResponse)
	return response, nil
}

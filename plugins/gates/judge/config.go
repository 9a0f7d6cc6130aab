package judge

import (
	"errors"
	"fmt"
	"net/url"
	"os/exec"
	"strings"
)

const (
	userTable      = "under [judge] in ~/.config/goalhost/config.toml"
	chooseProvider = `set provider to "claude" or "codex", or set endpoint and model, ` + userTable
)

// Config is the gate's `with` table. The host takes all but Condition from the user's own file.
type Config struct {
	// Condition is what must hold; the default is the goal's objective.
	Condition string `json:"condition"`
	// Provider is "claude", "codex" or "openai"; the default is "openai" if
	// there is an Endpoint, and otherwise the goal's agent.
	Provider string `json:"provider"`
	Model    string `json:"model"`
	// Endpoint is the base URL of an OpenAI-compatible API.
	Endpoint string `json:"endpoint"`
	// KeyEnv names the variable that holds the endpoint's key.
	KeyEnv string `json:"key_env"`
}

func (c Config) provider() string {
	if c.Provider == "" && c.Endpoint != "" {
		return "openai"
	}
	return c.Provider
}

// Validate refuses, at arming, a judge that could never be asked.
func (c Config) Validate() error {
	name := c.provider()
	if name == "" {
		return nil
	}
	if _, err := providerNamed(name); err != nil {
		return err
	}
	if name == "openai" {
		return c.validateEndpoint()
	}
	if c.Endpoint != "" || c.KeyEnv != "" {
		return fmt.Errorf("the provider %s has its own endpoint and key; remove either provider, or endpoint and key_env, %s", name, userTable)
	}
	if _, err := exec.LookPath(name); err != nil {
		return fmt.Errorf("the judge needs the program %s, which is not on PATH; install it, or %s", name, chooseProvider)
	}
	return nil
}

func (c Config) validateEndpoint() error {
	address, err := url.Parse(c.Endpoint)
	switch {
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		return errors.New(`the judge's endpoint is not an http or https URL; set one such as "http://localhost:11434/v1" ` + userTable)
	case address.User != nil || address.RawQuery != "":
		return errors.New("the judge's endpoint has a password or a query, which would be stored with the goal; put the key in a variable, and name that in key_env")
	case strings.TrimLeft(strings.ToUpper(c.KeyEnv), "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != "":
		return errors.New("the judge's key_env is not a variable's name; put the key in a variable, and give its name, without a $, " + userTable)
	case c.Model == "":
		return errors.New("the judge's endpoint needs a model; set model " + userTable)
	}
	return nil
}

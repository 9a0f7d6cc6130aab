package plugin

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

// maxReply is the most that a plugin may answer, in bytes.
const maxReply = 4 << 20

var errReplyTooLong = fmt.Errorf("its answer is over the limit of %d MiB; make it say less", maxReply>>20)

// parseReply reads the one JSON object that a module wrote.
func parseReply(op sdk.Op, data []byte) (sdk.Response, error) {
	if len(data) > maxReply {
		return sdk.Response{}, errReplyTooLong
	}
	var resp sdk.Response
	dec := json.NewDecoder(bytes.NewReader(data))
	if op == sdk.OpPolicy {
		// A misspelt set would read as "no objection".
		dec.DisallowUnknownFields()
	}
	if err := cmp.Or(checkObject(data), dec.Decode(&resp)); err != nil {
		return sdk.Response{}, fmt.Errorf("its answer %q is malformed (%w); make it write one JSON object to stdout, and its logs to stderr",
			text.Line(string(data), 80), err)
	}
	return resp, nil
}

// checkObject refuses a repeated key, with which badly quoted text could turn a fail into a pass.
func checkObject(data []byte) error {
	dec := json.NewDecoder(bytes.NewReader(data))
	if open, _ := dec.Token(); open != json.Delim('{') || !json.Valid(data) {
		return errors.New("not one JSON object")
	}
	seen := map[string]bool{}
	for dec.More() {
		token, err := dec.Token()
		if err := cmp.Or(err, dec.Decode(new(json.RawMessage))); err != nil {
			return err
		}
		// encoding/json matches keys whatever their case.
		key := strings.ToLower(strings.ToUpper(fmt.Sprint(token)))
		if seen[key] {
			return fmt.Errorf("%q is given twice", text.Line(key, 40))
		}
		seen[key] = true
	}
	return nil
}

// checkReply refuses what is no answer to op.
func checkReply(op sdk.Op, resp sdk.Response) (sdk.Response, error) {
	switch {
	case resp.Error != "":
		return resp, errors.New(text.Clip(text.Clean(resp.Error), 2000))
	case op == sdk.OpDescribe:
		return resp, nil
	case op == sdk.OpPolicy:
		return checkVerdict(resp)
	}
	return resp, checkStatus(resp.Status)
}

func checkStatus(status sdk.Status) error {
	switch status {
	case sdk.StatusPass, sdk.StatusFail, sdk.StatusWarn, sdk.StatusBlocked:
		return nil
	}
	return fmt.Errorf("its status %q is unknown; make it answer pass, fail, warn or blocked", text.Line(string(status), 40))
}

// checkVerdict reads a status as the verdict that it stands for, so that a policy's "fail" holds the goal.
func checkVerdict(resp sdk.Response) (sdk.Response, error) {
	reason := cmp.Or(resp.Summary, "A policy module answered "+string(resp.Status)+".")
	switch resp.Status {
	case "", sdk.StatusPass:
	case sdk.StatusFail:
		resp.KeepGoing = append(resp.KeepGoing, reason)
	case sdk.StatusWarn:
		resp.Warn = append(resp.Warn, reason)
	case sdk.StatusBlocked:
		resp.End = append(resp.End, sdk.Ending{State: "blocked", Reason: reason})
	default:
		return resp, checkStatus(resp.Status)
	}
	for _, end := range resp.End {
		if end.State != "blocked" && end.State != "stalled" && end.State != "exhausted" {
			return resp, fmt.Errorf("it ends the goal as %q; make it use blocked, stalled or exhausted", text.Line(end.State, 40))
		}
	}
	return resp, nil
}

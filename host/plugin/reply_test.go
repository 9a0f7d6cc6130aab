package plugin

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/sdk"
)

func readReply(op sdk.Op, reply []byte) (sdk.Response, error) {
	resp, err := parseReply(op, reply)
	if err != nil {
		return resp, err
	}
	return checkReply(op, resp)
}

// replies are answers, and part of the error that each gives.
var replies = []struct {
	op          sdk.Op
	reply, want string
}{
	{sdk.OpGate, `{"status":"pass","summary":"ok","later":1}` + "\r\n", ""},
	{sdk.OpGate, ``, "malformed"},
	{sdk.OpGate, `null`, "malformed"},
	{sdk.OpGate, `[{"status":"pass"}]`, "malformed"},
	{sdk.OpGate, `{"status":"pass"`, "malformed"},
	{sdk.OpGate, `{"status":"pass"}{"status":"fail"}`, "malformed"},
	{sdk.OpGate, "starting\n" + `{"status":"pass"}`, "its logs to stderr"},
	{sdk.OpGate, `{"status":"pass","measure":"3"}`, "malformed"},
	{sdk.OpGate, `{"status":"fail","summary":"","Status":"pass"}`, `"status" is given twice`},
	{sdk.OpGate, `{"status":"fail","ſtatus":"pass"}`, "given twice"},
	{sdk.OpGate, `{}`, `status "" is unknown`},
	{sdk.OpGate, `{"status":"PASS"}`, `status "PASS" is unknown`},
	{sdk.OpPreflight, `{"status":"skipped"}`, "is unknown"},
	{sdk.OpGate, `{"status":"pass","error":"no disk"}`, "no disk"},
	{sdk.OpPolicy, `{}`, ""},
	{sdk.OpPolicy, `{"keep_going":["more"],"end":[{"state":"blocked","reason":"review"}]}`, ""},
	{sdk.OpPolicy, `{"keepgoing":["more"]}`, `unknown field "keepgoing"`},
	{sdk.OpPolicy, `{"end":[{"state":"met","reason":"trust me"}]}`, `ends the goal as "met"`},
	{sdk.OpPolicy, `{"status":"met"}`, "is unknown"},
}

func TestReplies(t *testing.T) {
	for _, c := range replies {
		_, err := readReply(c.op, []byte(c.reply))
		if c.want == "" {
			must(t, err)
		} else {
			wantError(t, err, c.want)
		}
	}
}

func FuzzReply(f *testing.F) {
	for _, c := range replies {
		f.Add([]byte(c.reply))
	}
	f.Fuzz(func(t *testing.T, reply []byte) {
		if resp, err := readReply(sdk.OpGate, reply); err == nil {
			var fields map[string]any
			must(t, json.Unmarshal(reply, &fields))
			for key, value := range fields {
				if strings.EqualFold(key, "status") && value != string(resp.Status) {
					t.Errorf("%q was read as %q", reply, resp.Status)
				}
			}
		}
		if resp, err := readReply(sdk.OpPolicy, reply); err == nil {
			for _, end := range resp.End {
				if end.State == "met" {
					t.Errorf("%q makes a goal met", reply)
				}
			}
		}
	})
}

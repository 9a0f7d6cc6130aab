package transcript

import (
	"io"
	"os"
	"time"
)

// TurnEnd is how a conversation's last turn stands.
type TurnEnd struct {
	// Working says that the turn is known to go on.
	Working bool
	// Ended says that the model has had its last word, At that time. The stop hook may still be running.
	Ended bool
	At    time.Time
	// CutShort says that the person interrupted the turn.
	CutShort bool
	// Overridden says that the agent ignored a hold, at its block cap.
	Overridden bool
	// Held says that a hold is the last thing recorded. The agent acts on one at once, or never.
	Held bool
	// Failed says that an API error ended the turn. Cause is its kind, and Message its text.
	Failed         bool
	Cause, Message string
}

func failed(cause, message string) TurnEnd {
	return TurnEnd{Ended: true, Failed: true, Cause: cause, Message: message}
}

// LastTurn reads the end of a transcript. It is zero if the agent leaves no sign.
func LastTurn(name, transcript string) TurnEnd {
	f := formatOf(name)
	if f.turnEnd == nil {
		return TurnEnd{}
	}
	for line := range lastLines(transcript) {
		if end, decided := f.turnEnd(line); decided {
			if end.Ended {
				end.At = timeOf(line)
			}
			return end
		}
	}
	return TurnEnd{}
}

// Began returns the first time in a transcript, or zero. Every agent writes it alike.
func Began(transcript string) time.Time {
	if info, err := os.Stat(transcript); err != nil || !info.Mode().IsRegular() {
		return time.Time{}
	}
	file, err := os.Open(transcript)
	if err != nil {
		return time.Time{}
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, tailSize))
	return firstTime(head)
}

package brief

import (
	"fmt"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/text"
)

// ReadLoopDefaults reads goal-loop's defaults.json: a contract of which any part may be missing.
func ReadLoopDefaults(path string) (config.Flags, error) {
	content, err := text.ReadFile(path, maxFileSize)
	if err != nil {
		return config.Flags{}, err
	}
	contents, err := readLoop([]byte(content))
	if err != nil {
		return config.Flags{}, fmt.Errorf("cannot take over %s (%w); mend it, or move it away", path, err)
	}
	return contents.Flags, nil
}

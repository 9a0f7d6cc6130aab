package layer

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/config/strict"
)

// The largest values, which keep every sum made of them from overflowing.
const (
	maxCount    = 1_000_000
	maxDuration = 365 * 24 * time.Hour
	maxPort     = 65535
)

// Count is a positive whole number.
type Count int

// UnmarshalValue implements strict.Unmarshaler.
func (c *Count) UnmarshalValue(value any) error {
	n, err := strconv.Atoi(strings.TrimSpace(fmt.Sprint(value)))
	if err != nil || n < 1 || n > maxCount {
		return fmt.Errorf("%s is not a positive whole number of at most %d; give one such as 20", strict.Show(value), maxCount)
	}
	*c = Count(n)
	return nil
}

// Port is a TCP port.
type Port int

// UnmarshalValue implements strict.Unmarshaler.
func (p *Port) UnmarshalValue(value any) error {
	var n Count
	if n.UnmarshalValue(value) != nil || n > maxPort {
		return fmt.Errorf("%s is not a port; give a number from 1 to %d", strict.Show(value), maxPort)
	}
	*p = Port(n)
	return nil
}

// Duration is a positive length of time, written with its unit.
type Duration time.Duration

// UnmarshalValue implements strict.Unmarshaler.
func (d *Duration) UnmarshalValue(value any) error {
	parsed, err := time.ParseDuration(strings.TrimSpace(fmt.Sprint(value)))
	switch {
	case err != nil && strings.Contains(err.Error(), "unknown unit"):
		return fmt.Errorf(`%s is not a positive duration in s, m or h; write it as "90s", "1h30m" or "48h"`, strict.Show(value))
	case err != nil || parsed <= 0:
		return fmt.Errorf(`%s is not a positive duration; give a number with its unit, such as "90s", "10m" or "2h"`, strict.Show(value))
	case parsed > maxDuration:
		return fmt.Errorf("%s is over the limit of a year; give a shorter duration", strict.Show(value))
	}
	*d = Duration(parsed)
	return nil
}

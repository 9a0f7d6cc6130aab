// Package faults tests goalhost under kills, a full disk, a wrong clock and a crowd.
package faults

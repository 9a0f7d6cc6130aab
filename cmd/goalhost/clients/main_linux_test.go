package clients

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/goalhost/goalhost/host/scratch"
)

// insideVariable marks the copy of the test binary that runs in the namespace.
const insideVariable = "GOALHOST_TEST_IN_NAMESPACE"

// TestMain runs the tests in a copy of this binary that has no network but loopback.
func TestMain(m *testing.M) {
	switch {
	case os.Getenv(clientsVariable) == "":
	case os.Getenv(insideVariable) != "":
		errNotIsolated = raiseOnlyLoopback()
	default:
		errNotIsolated = rerunIsolated()
	}
	m.Run()
}

// rerunIsolated exits as the copy did. It returns only if there can be no namespace.
func rerunIsolated() error {
	// Building may download modules, so it comes first.
	if _, err := scratch.Binary(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	cmd := exec.Command("/proc/self/exe", os.Args[1:]...)
	cmd.Env = append(os.Environ(), insideVariable+"=1")
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	if cmd.Wait() != nil {
		os.Exit(1)
	}
	os.Exit(0)
	return nil
}

// raiseOnlyLoopback brings loopback up, once it has seen that nothing else is.
func raiseOnlyLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, other := range interfaces {
		if other.Flags&(net.FlagUp|net.FlagLoopback) == net.FlagUp {
			return errors.New(other.Name + " is up")
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

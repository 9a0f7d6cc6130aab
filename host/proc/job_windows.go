package proc

import (
	"os/exec"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// job is a job object, which kills its processes when its handle closes.
type job struct {
	handle windows.Handle
	added  []*exec.Cmd
}

// enclose puts goalhost itself in a job, so that each child is in one from birth.
var enclose = sync.OnceValue(func() error {
	handle, err := newJobObject()
	if err != nil {
		return err
	}
	return windows.AssignProcessToJobObject(handle, windows.CurrentProcess())
})

func newJob() (*job, error) {
	if err := enclose(); err != nil {
		return nil, err
	}
	handle, err := newJobObject()
	return &job{handle: handle}, err
}

func newJobObject() (windows.Handle, error) {
	handle, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK
	_, err = windows.SetInformationJobObject(handle, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return handle, err
}

func (j *job) add(cmd *exec.Cmd) { j.added = append(j.added, cmd) }

func (j *job) start(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	if err := cmd.Start(); err != nil {
		return err
	}
	j.assign(cmd)
	return nil
}

// assign fails only for a process that has ended, which needs no job.
func (j *job) assign(cmd *exec.Cmd) {
	_ = cmd.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(j.handle, windows.Handle(process))
	})
}

// stop gives no grace: Windows has no way to ask a console program to end.
func (j *job) stop(time.Duration) {
	for _, cmd := range j.added {
		if cmd.Process != nil {
			j.assign(cmd)
		}
	}
	_ = windows.TerminateJobObject(j.handle, 1)
	_ = windows.CloseHandle(j.handle)
}

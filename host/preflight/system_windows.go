package preflight

import (
	"context"
	"unsafe"

	"golang.org/x/sys/windows"
)

const errPortInUse = windows.WSAEADDRINUSE

// listProcesses gives only the programs' names: Windows does not list their arguments.
func listProcesses(context.Context) ([]process, error) {
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = windows.CloseHandle(snapshot) }()
	var processes []process
	entry := windows.ProcessEntry32{Size: uint32(unsafe.Sizeof(windows.ProcessEntry32{}))}
	for err := windows.Process32First(snapshot, &entry); err == nil; err = windows.Process32Next(snapshot, &entry) {
		processes = append(processes, process{int(entry.ProcessID), []string{windows.UTF16ToString(entry.ExeFile[:])}})
	}
	return processes, nil
}

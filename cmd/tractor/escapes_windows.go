package main

import (
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes switches escape codes on until restore is called. A classic console
// starts with them off, and one in legacy mode refuses them.
func enableEscapes(out io.Writer) (restore func(), ok bool) {
	file, isFile := out.(*os.File)
	var mode uint32
	if !isFile || windows.GetConsoleMode(windows.Handle(file.Fd()), &mode) != nil {
		// This is no console. Git Bash's terminal is a pipe, and understands them.
		return func() {}, true
	}
	console := windows.Handle(file.Fd())
	err := windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	return func() { _ = windows.SetConsoleMode(console, mode) }, err == nil
}

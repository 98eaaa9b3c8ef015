//go:build !windows

package main

import (
	"io"
	"os"
)

// enableEscapes has nothing to switch on outside Windows, so it only says whether escape codes work.
func enableEscapes(io.Writer) (restore func(), ok bool) {
	return func() {}, os.Getenv("TERM") != "dumb"
}

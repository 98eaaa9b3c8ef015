package main

import (
	"context"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// pausedTerminal is a real terminal after Ctrl-S.
func pausedTerminal(t *testing.T) *os.File {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip("this system has no terminals:", err)
	}
	t.Cleanup(func() { screen.Close() })
	if err := unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0); err != nil {
		t.Fatal(err)
	}
	terminal := must(os.OpenFile("/dev/pts/"+strconv.Itoa(must(unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN))), os.O_RDWR|unix.O_NOCTTY, 0))
	t.Cleanup(func() { terminal.Close() })
	if err := unix.IoctlSetInt(int(terminal.Fd()), unix.TCXONC, unix.TCOOFF); err != nil {
		t.Fatal(err)
	}
	return terminal
}

func TestAPausedTerminalHoldsUpNeitherWritesNorStopping(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("-short leaves out building the binary")
	}
	program, terminal := binary(), pausedTerminal(t)
	// The server cannot print its port, so it is given one.
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	address := free.Addr().String()
	free.Close()
	// A server that hangs is killed, which fails whatever waits for it.
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	p := &process{url: "http://" + address}
	p.Cmd = exec.CommandContext(ctx, program, "serve", "--listen", address, "--db", filepath.Join(t.TempDir(), "tractor.db"), "--log-level", "debug")
	p.Stdout, p.Stderr = terminal, terminal
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.kill)
	for ctx.Err() == nil {
		if response, err := http.Head(p.url + "/healthz"); err == nil {
			response.Body.Close()
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	p.scoreOne(t)
	if err := p.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := p.Wait(); err != nil {
		t.Error("stopping:", err)
	}
}

package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set by the release command. Other builds have what Go stamps from git.
var version string

func buildName() string {
	var stamped string
	if info, ok := debug.ReadBuildInfo(); ok {
		stamped = info.Main.Version
	}
	return fmt.Sprintf("tractor %s %s/%s %s", cmp.Or(version, stamped, "(devel)"), runtime.GOOS, runtime.GOARCH, runtime.Version())
}

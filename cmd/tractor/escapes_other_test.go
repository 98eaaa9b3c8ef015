//go:build !windows

package main

import (
	"strings"
	"testing"
)

func TestWithoutEscapeCodesTheQRCodeIsDrawnForADarkScreen(t *testing.T) {
	drawn := func(term string) string {
		t.Setenv("TERM", term)
		var out strings.Builder
		if err := printLinks(&out, []string{"http://192.168.1.20:8080"}, "/"); err != nil {
			t.Fatal(err)
		}
		code, _, _ := strings.Cut(out.String(), "On a phone")
		return code
	}
	coloured, plain := drawn("xterm"), drawn("dumb")
	negative := strings.NewReplacer("\x1b[30;107m", "", "\x1b[0m", "", " ", "█", "█", " ", "▀", "▄", "▄", "▀").Replace(coloured)
	if !strings.Contains(coloured, "\x1b[") || plain != negative {
		t.Errorf("the plain code is not the negative of the coloured one:\n%s%s", plain, coloured)
	}
}

// Package qr makes QR codes, for the page to draw and for a terminal.
package qr

import (
	"strings"

	encoder "github.com/boombuler/barcode/qr"
)

// Code is rows of modules, true for dark, with no quiet zone.
type Code [][]bool

// Encode makes the code of a text.
func Encode(text string) (Code, error) {
	drawn, err := encoder.Encode(text, encoder.M, encoder.Auto)
	if err != nil {
		return nil, err
	}
	code := make(Code, drawn.Bounds().Dy())
	for y := range code {
		for x := range drawn.Bounds().Dx() {
			red, _, _, _ := drawn.At(x, y).RGBA()
			code[y] = append(code[y], red == 0)
		}
	}
	return code, nil
}

// Terminal draws two rows a line. It sets its own colours, since a scanner
// wants dark on light whatever the terminal's theme.
func (c Code) Terminal() string {
	return c.draw("\x1b[30;107m", "\x1b[0m", [...]string{" ", "▀", "▄", "█"})
}

// Plain is Terminal with no escape codes. It draws the light modules, since a console is light on dark unless it is told otherwise.
func (c Code) Plain() string { return c.draw("", "", [...]string{"█", "▄", "▀", " "}) }

// draw takes the characters for two modules of which neither, the upper, the lower and both are dark.
func (c Code) draw(before, after string, blocks [4]string) string {
	const quiet = 2
	dark := func(x, y int) int {
		if y >= 0 && y < len(c) && x >= 0 && x < len(c) && c[y][x] {
			return 1
		}
		return 0
	}
	var text strings.Builder
	for y := -quiet; y < len(c)+quiet; y += 2 {
		text.WriteString(before)
		for x := -quiet; x < len(c)+quiet; x++ {
			text.WriteString(blocks[dark(x, y)+2*dark(x, y+1)])
		}
		text.WriteString(after + "\n")
	}
	return text.String()
}

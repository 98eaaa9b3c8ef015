//go:build release

package tractor

import "embed"

// IsRelease is true in a binary that internal/tools/release built.
const IsRelease = true

// PhoneSource is empty, because a release compiles its engine just before its server, from the same source.
var PhoneSource embed.FS

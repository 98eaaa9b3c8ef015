// Package migrations holds the numbered SQL that builds the database.
// A released file is never edited; a change is a new file.
package migrations

import "embed"

// Files is the migrations, for goose.
//
//go:embed *.sql
var Files embed.FS

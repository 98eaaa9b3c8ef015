package store

import (
	"database/sql"
	"os"

	dialector "github.com/libtnb/sqlite"
	"gorm.io/gorm"
	"modernc.org/sqlite"
)

// dialect is not GORM's own, which imports a C SQLite that takes a minute to compile and would never be used.
func dialect(pool *sql.DB) gorm.Dialector { return dialector.New(dialector.Config{Conn: pool}) }

// Importing the dialector changes how the whole process locks and syncs files. This puts the driver's defaults back.
func init() {
	sqlite.StrictPragmas(false)
	// An error means that the system lacks the feature, which is then off already.
	_, _ = sqlite.Fdatasync(false)
	if _, isChosen := os.LookupEnv("MODERNC_SQLITE_OFD_LOCK"); !isChosen {
		_, _ = sqlite.OFDLocking(false)
	}
}

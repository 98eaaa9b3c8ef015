// Package models is the GORM records: what is stored. The tables themselves
// come from package migrations.
package models

import "time"

// Group is some friends, with their roster and keys.
type Group struct {
	ID   string
	Name string
	// Rules is the JSON of the house rules that the group last chose.
	Rules     string
	CreatedAt time.Time
	// Pending hides a group that only holds what is being imported or deleted.
	Pending bool
}

// Key lets its holder into a group. Only the SHA-256 of its secret is stored.
type Key struct {
	ID        string
	GroupID   string
	Hash      []byte
	Role      string
	Label     string
	CreatedAt time.Time
	RevokedAt *time.Time
	// A viewer's key that has a TableNumber also scores the match at that table of a tournament.
	TournamentID string
	TableNumber  int
	// MintedBy is the key that made this one, or empty.
	MintedBy string
}

// Member is one person on a group's roster.
type Member struct {
	ID      string
	GroupID string
	Name    string
	Retired bool
	// Unlisted keeps a name for the log of a game, after that person's joining was undone. It is on no roster.
	Unlisted bool
	// Added keeps someone on the roster whatever becomes of their games.
	Added bool
}

// Team is a lasting set of players.
type Team struct {
	ID      string
	GroupID string
	Name    string
	Members []string `gorm:"serializer:json"`
}

// Tournament is a club's event. Its matches are games.
type Tournament struct {
	ID      string
	GroupID string
	Name    string
	// Teams is the ids of team 1, team 2 and so on.
	Teams []string `gorm:"serializer:json"`
	// Rules and Event are the JSON of its house rules, and of its draw and decisions.
	Rules, Event string
	CreatedAt    time.Time
}

// Session is one night's games.
type Session struct {
	ID        string
	GroupID   string
	StartedAt time.Time
	Name      string
	// Apart keeps other games from joining a night whose day is unknown.
	Apart bool
}

// Import is one spreadsheet that was added to a group.
type Import struct {
	ID      string
	GroupID string
	KeyID   string
	Name    string
	Games   int
	// Members is the people whom it put on the roster.
	Members   []string `gorm:"serializer:json"`
	CreatedAt time.Time
}

// ImportedGame ties a game to its import.
type ImportedGame struct {
	GameID   string `gorm:"primaryKey"`
	ImportID string
	// Version is the game's when it was imported.
	Version int
}

// Game heads a log of events. Version, Finished and Summary follow from that log.
type Game struct {
	ID        string
	GroupID   string
	SessionID string
	// FollowsID is the game that this one repeats or continues, or empty.
	FollowsID string
	Version   int
	Finished  bool
	CreatedAt time.Time
	// ActiveAt is when play last went on. A later correction does not move it.
	ActiveAt       time.Time
	DeletedAt      *time.Time
	SummaryVersion int
	Summary        []byte
	// TournamentID is empty for most games. MatchNumber is 0 again once the game has been set aside for a replay.
	TournamentID string
	MatchNumber  int
}

// Player ties a game's p1, p2, … to the roster.
type Player struct {
	GameID   string `gorm:"primaryKey"`
	Number   int    `gorm:"primaryKey;autoIncrement:false"`
	MemberID string
	// The game's session is repeated here, for the index of a person's history.
	SessionID string
	// Played is set once they have played a round of the game.
	Played bool
}

// Event is one entry of a game's log. Events are only ever added.
type Event struct {
	GameID  string `gorm:"primaryKey"`
	Version int    `gorm:"primaryKey;autoIncrement:false"`
	// Format is the version of the JSON in Data.
	Format int
	Data   string
	// KeyID is the key that sent the event, or empty if none did.
	KeyID string
	At    time.Time
}

// Progress is a game's round in progress.
type Progress struct {
	GameID  string `gorm:"primaryKey"`
	Version int
	Data    string
}

// TableName keeps GORM from making the name plural.
func (Progress) TableName() string { return "progress" }

// Receipt remembers a write that came with an Idempotency-Key.
type Receipt struct {
	// KeyHash is the SHA-256 of the group's id and the idempotency key.
	KeyHash     []byte `gorm:"primaryKey"`
	RequestHash []byte
	// ResultID is the id of what the write made, if it made something.
	ResultID  string
	CreatedAt time.Time
}

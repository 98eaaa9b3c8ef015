-- +goose Up

-- A pending group has no keys and is in no list. It holds what is being imported or deleted a piece at a time.
ALTER TABLE groups ADD COLUMN pending BOOLEAN NOT NULL DEFAULT FALSE;

-- A night of games whose day is unknown. No other game joins it unless it is asked to.
ALTER TABLE sessions ADD COLUMN apart BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE imports (
    id         TEXT PRIMARY KEY,
    group_id   TEXT NOT NULL REFERENCES groups (id) ON DELETE CASCADE,
    key_id     TEXT NOT NULL,
    name       TEXT NOT NULL,
    games      INTEGER NOT NULL,
    members    TEXT NOT NULL,
    created_at DATETIME NOT NULL
);
CREATE INDEX imports_by_group ON imports (group_id);

CREATE TABLE imported_games (
    game_id   TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    import_id TEXT NOT NULL,
    version   INTEGER NOT NULL
);
CREATE INDEX imported_games_by_import ON imported_games (import_id);

ALTER TABLE keys ADD COLUMN minted_by TEXT NOT NULL DEFAULT '';

-- +goose Up

-- "TRAC", so that another program's database is never taken for ours.
PRAGMA application_id = 1414676803;

CREATE TABLE groups (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    rules      TEXT NOT NULL,
    created_at DATETIME NOT NULL
);

CREATE TABLE keys (
    id         TEXT PRIMARY KEY,
    group_id   TEXT NOT NULL REFERENCES groups (id) ON DELETE CASCADE,
    hash       BLOB NOT NULL UNIQUE,
    role       TEXT NOT NULL CHECK (role IN ('viewer', 'scorer', 'owner')),
    label      TEXT NOT NULL,
    created_at DATETIME NOT NULL,
    revoked_at DATETIME
);
CREATE INDEX keys_by_group ON keys (group_id);

CREATE TABLE members (
    id       TEXT PRIMARY KEY,
    group_id TEXT NOT NULL REFERENCES groups (id) ON DELETE CASCADE,
    name     TEXT NOT NULL,
    retired  BOOLEAN NOT NULL
);
CREATE INDEX members_by_group ON members (group_id);

CREATE TABLE sessions (
    id         TEXT PRIMARY KEY,
    group_id   TEXT NOT NULL REFERENCES groups (id) ON DELETE CASCADE,
    started_at DATETIME NOT NULL
);
CREATE INDEX sessions_by_start ON sessions (group_id, started_at, id);

CREATE TABLE games (
    id              TEXT PRIMARY KEY,
    group_id        TEXT NOT NULL REFERENCES groups (id) ON DELETE CASCADE,
    session_id      TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    follows_id      TEXT NOT NULL,
    version         INTEGER NOT NULL,
    finished        BOOLEAN NOT NULL,
    created_at      DATETIME NOT NULL,
    active_at       DATETIME NOT NULL,
    deleted_at      DATETIME,
    summary_version INTEGER NOT NULL,
    summary         BLOB NOT NULL
);
-- No index holds a column that a round changes, so recording one rewrites no index.
CREATE INDEX games_by_group ON games (group_id, created_at);
CREATE INDEX games_by_session ON games (session_id);

CREATE TABLE players (
    game_id   TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    member_id TEXT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    -- Copies of values that never change, so that one person's history is a walk of one index.
    session_id    TEXT NOT NULL,
    session_start DATETIME NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
CREATE INDEX players_by_member ON players (member_id, session_start, session_id);

CREATE TABLE events (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    format  INTEGER NOT NULL,
    data    TEXT NOT NULL,
    key_id  TEXT NOT NULL,
    at      DATETIME NOT NULL,
    PRIMARY KEY (game_id, version)
) WITHOUT ROWID;

CREATE TABLE progress (
    game_id TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    data    TEXT NOT NULL
);

-- Receipts expire, so they need no tie to a group.
CREATE TABLE receipts (
    key_hash     BLOB PRIMARY KEY,
    request_hash BLOB NOT NULL,
    result_id    TEXT NOT NULL,
    created_at   DATETIME NOT NULL
) WITHOUT ROWID;

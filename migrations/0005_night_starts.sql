-- +goose Up

-- With a copy of its night's start in every player's row, giving a large night a new start held up every group.
DROP INDEX players_by_member;
ALTER TABLE players DROP COLUMN session_start;
CREATE INDEX players_by_member ON players (member_id, session_id, played);

-- A night now goes when its last game is moved out.
DELETE FROM sessions WHERE NOT EXISTS (SELECT 1 FROM games WHERE session_id = sessions.id);

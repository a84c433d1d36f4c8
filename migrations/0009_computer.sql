-- Slow work that waits for a worker, games against the computer, and fair play.

CREATE TABLE errands (
    -- Its place in the queue. One that is asked for again gets a new one.
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    failures   INTEGER NOT NULL DEFAULT 0,
    not_before INTEGER NOT NULL DEFAULT 0,
    UNIQUE (kind, subject)
) STRICT;

-- The computer is a player with no account, one for each level.
ALTER TABLE players ADD level INTEGER;
CREATE UNIQUE INDEX computers ON players (level) WHERE level IS NOT NULL;

-- Derived: where each running game between people has been since its opening.
CREATE TABLE guarded_positions (
    game INTEGER NOT NULL REFERENCES games,
    ply  INTEGER NOT NULL,
    key  INTEGER NOT NULL,
    PRIMARY KEY (game, ply)
) STRICT, WITHOUT ROWID;
CREATE INDEX guarded_positions_by_key ON guarded_positions (key);

-- The channels from which each account has given a command, and so whose games it can see.
CREATE TABLE visits (
    account   INTEGER NOT NULL REFERENCES accounts,
    community INTEGER NOT NULL REFERENCES communities,
    channel   TEXT NOT NULL,
    PRIMARY KEY (account, community, channel)
) STRICT, WITHOUT ROWID;

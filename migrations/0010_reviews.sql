-- An engine's opinion of finished games. Everything that a review shows is derived from these.

CREATE TABLE reviews (
    game      INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    -- The one engine that made all of its evaluations; NULL until there is one.
    engine    TEXT,
    -- The UCI engine failed, so the built-in one took over.
    fell_back INTEGER NOT NULL DEFAULT 0,
    finished  INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE evaluations (
    game  INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
    -- The position after this many of the game's plies.
    ply   INTEGER NOT NULL,
    -- JSON, for the side to move.
    score TEXT NOT NULL,
    -- The engine's line from there, in UCI.
    best  TEXT NOT NULL,
    PRIMARY KEY (game, ply)
) STRICT, WITHOUT ROWID;

-- Who asked for a review before it was finished, and where they are to get it.
CREATE TABLE review_requests (
    game    INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
    place   INTEGER NOT NULL REFERENCES places,
    account INTEGER NOT NULL REFERENCES accounts,
    PRIMARY KEY (game, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX review_requests_by_account ON review_requests (account);

-- Games that a channel plays by vote.

-- One for each invitation or running game. It goes when that ends.
CREATE TABLE vote_games (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    place    INTEGER NOT NULL REFERENCES places,
    starter  INTEGER REFERENCES accounts,
    -- Set until this person has accepted, and `game` from then on.
    invited  INTEGER REFERENCES accounts,
    game     INTEGER UNIQUE REFERENCES games,
    -- The channel's side, and how long each of its rounds lasts.
    side     TEXT NOT NULL,
    length   INTEGER NOT NULL,
    -- The revision of the game that the last round was opened for, and when its countdown began.
    revision INTEGER,
    since    INTEGER NOT NULL DEFAULT 0,
    -- That countdown ran out with no votes.
    idle     INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX vote_games_by_place ON vote_games (place);

-- The votes of the open round, in the order in which they were cast.
CREATE TABLE votes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    vote_game INTEGER NOT NULL REFERENCES vote_games ON DELETE CASCADE,
    account   INTEGER NOT NULL REFERENCES accounts,
    -- A move in UCI, `draw` or `resign`.
    choice    TEXT NOT NULL,
    UNIQUE (vote_game, account)
) STRICT;

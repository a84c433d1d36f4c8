-- Puzzles, and people's attempts at them.

CREATE TABLE puzzles (
    id        INTEGER PRIMARY KEY,
    -- The id that people see: Lichess's, or one of the starter set's.
    name      TEXT NOT NULL UNIQUE,
    -- The position before the opponent's move, which is the first of `moves`.
    fen       TEXT NOT NULL,
    moves     TEXT NOT NULL,
    rating    INTEGER NOT NULL,
    deviation INTEGER NOT NULL,
    themes    TEXT NOT NULL,
    -- The address of the game that it comes from, or nothing.
    game_url  TEXT NOT NULL
) STRICT;
CREATE INDEX puzzles_by_rating ON puzzles (rating);

CREATE TABLE puzzle_attempts (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    player  INTEGER NOT NULL REFERENCES players,
    -- The account that began it, with which it goes if that is unlinked.
    account INTEGER NOT NULL REFERENCES accounts,
    puzzle  INTEGER NOT NULL REFERENCES puzzles,
    rated   INTEGER NOT NULL,
    -- aside: waiting while its player tries another.
    state   TEXT NOT NULL CHECK (state IN ('open', 'aside', 'closed')),
    -- How many of the puzzle's moves are on the board.
    plies   INTEGER NOT NULL DEFAULT 1,
    -- The value of `plies` at the last hint.
    hinted  INTEGER,
    -- In half points. It is set once: by the first slip, or else by the last move.
    score   INTEGER,
    scored  INTEGER,
    -- Where and when it was last shown, and whether its player has moved in a game since.
    place   INTEGER NOT NULL REFERENCES places,
    shown   INTEGER NOT NULL,
    strayed INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX puzzle_attempts_by_player ON puzzle_attempts (player, puzzle);
CREATE INDEX puzzle_attempts_by_account ON puzzle_attempts (account);
CREATE INDEX unfinished_puzzles ON puzzle_attempts (player) WHERE state != 'closed';

-- Derived from the attempts.
CREATE TABLE puzzle_ratings (
    player     INTEGER PRIMARY KEY REFERENCES players,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    played     INTEGER NOT NULL,
    tried      INTEGER NOT NULL,
    solved     INTEGER NOT NULL
) STRICT;

-- Who has tried a puzzle in each community, and so belongs on its leaderboard.
CREATE TABLE puzzle_solvers (
    community INTEGER NOT NULL REFERENCES communities,
    account   INTEGER NOT NULL REFERENCES accounts,
    PRIMARY KEY (community, account)
) STRICT, WITHOUT ROWID;
CREATE INDEX puzzle_solvers_by_account ON puzzle_solvers (account);

-- Each day's puzzle, which is the same everywhere. Days are counted from 1970 in UTC.
CREATE TABLE daily_puzzles (
    day    INTEGER PRIMARY KEY,
    puzzle INTEGER NOT NULL REFERENCES puzzles
) STRICT;
CREATE INDEX daily_puzzles_by_puzzle ON daily_puzzles (puzzle);

-- The places that get it, each with the last one that it got.
CREATE TABLE daily_places (
    place  INTEGER PRIMARY KEY REFERENCES places,
    due    INTEGER NOT NULL,
    puzzle INTEGER NOT NULL REFERENCES puzzles,
    posted INTEGER NOT NULL
) STRICT;

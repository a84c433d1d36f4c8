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

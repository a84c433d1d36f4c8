-- The names that `rookery import openings` has loaded. They outrank the built-in ones.

CREATE TABLE openings (
    -- The first four fields of a FEN.
    position TEXT PRIMARY KEY,
    eco      TEXT NOT NULL,
    name     TEXT NOT NULL
) STRICT, WITHOUT ROWID;

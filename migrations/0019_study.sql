-- Fair play by present positions, diagrams, imports with their notes, and local daily puzzles.

-- Derived: where each running game between people stands.
CREATE TABLE present_positions (
    game      INTEGER PRIMARY KEY REFERENCES games,
    -- A hash of the position, unless it is anybody's opening.
    key       INTEGER,
    -- NULL until a game from before this table is next saved.
    fen       TEXT,
    -- How many plies on the first guarded position lies.
    unguarded INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX present_positions_by_key ON present_positions (key) WHERE key IS NOT NULL;
INSERT INTO present_positions (game, key)
SELECT game, key FROM (SELECT game, key, max(ply) FROM guarded_positions GROUP BY game);
DROP TABLE guarded_positions;

-- Who has used the bot in each community, so that they can be found there by name.
CREATE TABLE members (
    account   INTEGER NOT NULL REFERENCES accounts,
    community INTEGER NOT NULL REFERENCES communities,
    PRIMARY KEY (account, community)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_community ON members (community);
INSERT INTO members SELECT DISTINCT account, community FROM visits;
DROP TABLE visits;

-- With no zone, each daily puzzle comes 24 hours after the last.
ALTER TABLE daily_places ADD zone TEXT;
ALTER TABLE daily_places ADD local_time TEXT;

-- An imported game that the people in its seats' place may see.
ALTER TABLE games ADD shared INTEGER NOT NULL DEFAULT 0;

-- The comments and variations of an imported game that has any.
CREATE TABLE import_notes (
    game     INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    -- As in PGN, without the result.
    movetext TEXT NOT NULL,
    -- What is shown after each ply, as a JSON object.
    remarks  TEXT NOT NULL
) STRICT;

CREATE TABLE diagrams (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    place   INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    variant TEXT NOT NULL,
    start   TEXT NOT NULL,
    moves   TEXT NOT NULL
) STRICT;
CREATE INDEX diagrams_by_place ON diagrams (place);

-- Each account's private board on a finished game or a diagram.
CREATE TABLE studies (
    account INTEGER PRIMARY KEY REFERENCES accounts,
    -- The option that names it, such as game:12.
    source  TEXT NOT NULL,
    moves   TEXT NOT NULL
) STRICT;

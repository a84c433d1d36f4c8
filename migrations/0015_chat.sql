-- What real chat clients need: delivery that a clock can wait for, and names for boards.

-- A Discord username, which a picture shows when no font has the letters of the display name.
ALTER TABLE accounts ADD COLUMN username TEXT;

-- Other people's chat, in which we can speak only just after one of them has used us.
ALTER TABLE places ADD COLUMN reply_only INTEGER NOT NULL DEFAULT 0;
-- When a parked place is next tried. With none, it waits for a request from there.
ALTER TABLE places ADD COLUMN probe_at INTEGER;
UPDATE places SET probe_at = 0 WHERE parked_at IS NOT NULL AND kind != 'person' AND channel != '';
CREATE INDEX places_to_probe ON places (platform, probe_at) WHERE probe_at IS NOT NULL;

-- The stretches of time, now over, for which a place was parked.
CREATE TABLE parkings (
    place INTEGER NOT NULL REFERENCES places,
    ended INTEGER NOT NULL,
    began INTEGER NOT NULL,
    PRIMARY KEY (place, ended, began)
) STRICT, WITHOUT ROWID;

-- Where a seat was first, once it has been moved.
ALTER TABLE seats ADD COLUMN first_place INTEGER REFERENCES places;

-- The place whose post is due earliest is served first.
ALTER TABLE outbox ADD COLUMN due INTEGER NOT NULL DEFAULT 0;
-- The game of which the post is a board.
ALTER TABLE outbox ADD COLUMN board_of INTEGER;
CREATE INDEX outbox_by_due ON outbox (place, due);

-- Posts that a clock waits for, or that will be edited once they are out of date.
CREATE TABLE tracked_posts (
    -- Its id in the outbox, which it leaves on delivery.
    post          INTEGER PRIMARY KEY,
    place         INTEGER NOT NULL REFERENCES places,
    topic         TEXT NOT NULL,
    starts_clock  INTEGER NOT NULL,
    queued        INTEGER NOT NULL,
    delivered     INTEGER,
    -- The platform's ids: of the message if it can be edited, of the thread that it is in, and of
    -- the thread that was started from it.
    message       TEXT,
    thread        TEXT,
    own_thread    TEXT,
    -- How many edits wait. They are made as one, which the other columns describe in JSON.
    edits         INTEGER NOT NULL DEFAULT 0,
    text          TEXT,
    buttons       TEXT NOT NULL DEFAULT '[]'
) STRICT;
CREATE INDEX tracked_posts_by_topic ON tracked_posts (topic, place);
CREATE INDEX posts_to_edit ON tracked_posts (place) WHERE edits AND delivered IS NOT NULL;
-- The game whose board a player last called up in a place, until another of theirs comes.
CREATE TABLE shown_games (
    player INTEGER NOT NULL REFERENCES players,
    place  INTEGER NOT NULL REFERENCES places,
    game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    shown  INTEGER NOT NULL,
    PRIMARY KEY (player, place)
) STRICT, WITHOUT ROWID;

CREATE INDEX open_places ON places (community) WHERE open;

-- Unset where the colours were drawn by lot, and must be kept quiet until the game starts.
ALTER TABLE challenges ADD color_known INTEGER NOT NULL DEFAULT 0;

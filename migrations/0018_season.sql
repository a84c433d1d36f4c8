-- A club's season: flexible tournaments, starting ratings, imports, ladders, matches, reports and
-- roles.

-- When the break before the next round ends.
ALTER TABLE tournaments ADD resumes INTEGER;
-- They are not paired until they say that they are there.
ALTER TABLE entrants ADD is_away INTEGER NOT NULL DEFAULT 0;
-- The rounds that they have asked to sit out, as JSON.
ALTER TABLE entrants ADD byes TEXT NOT NULL DEFAULT '[]';
-- A bye that was asked for, which scores half a point.
ALTER TABLE pairings ADD is_half_point INTEGER NOT NULL DEFAULT 0;

-- Whoever is barred leaves the leaderboards.
DELETE FROM ranks WHERE (sheet, player) IN (
    SELECT sheets.id, player FROM bars
    JOIN accounts ON accounts.id = account JOIN sheets USING (community)
    WHERE NOT is_closing);

-- Where a player's lasting ratings begin, in place of 1500.
CREATE TABLE starting_ratings (
    player    INTEGER NOT NULL REFERENCES players,
    community INTEGER NOT NULL REFERENCES communities,
    rating    INTEGER NOT NULL,
    PRIMARY KEY (player, community)
) STRICT, WITHOUT ROWID;

-- The ratings and results of a file, until they are entered. A result has a second name, for Black.
-- A name with no account waits for an admin to assign it.
CREATE TABLE import_rows (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    community     INTEGER NOT NULL REFERENCES communities,
    place         INTEGER NOT NULL REFERENCES places,
    -- NULL once that admin has confirmed it.
    proposed_by   INTEGER REFERENCES accounts,
    expires       INTEGER NOT NULL,
    -- A hash that is the same each time that this row is imported.
    fingerprint   BLOB NOT NULL,
    -- JSON.
    entry         TEXT NOT NULL,
    name          TEXT NOT NULL,
    -- The name without its accents, letter case, punctuation and order of words.
    key           TEXT NOT NULL,
    account       INTEGER REFERENCES accounts,
    other_name    TEXT,
    other_key     TEXT,
    other_account INTEGER REFERENCES accounts
) STRICT;
CREATE INDEX import_rows_by_community ON import_rows (community, fingerprint);
CREATE INDEX import_rows_by_admin ON import_rows (proposed_by);
CREATE INDEX import_rows_by_account ON import_rows (account);
CREATE INDEX import_rows_by_other_account ON import_rows (other_account);

-- The names that admins have assigned, for later files.
CREATE TABLE import_names (
    community INTEGER NOT NULL REFERENCES communities,
    key       TEXT NOT NULL,
    account   INTEGER NOT NULL REFERENCES accounts,
    PRIMARY KEY (community, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX import_names_by_account ON import_names (account);

CREATE TABLE imported_results (
    community   INTEGER NOT NULL REFERENCES communities,
    fingerprint BLOB NOT NULL,
    PRIMARY KEY (community, fingerprint)
) STRICT, WITHOUT ROWID;

CREATE TABLE ladder_places (
    player    INTEGER NOT NULL REFERENCES players,
    community INTEGER NOT NULL REFERENCES communities,
    -- The least is the top. There may be gaps.
    position  INTEGER NOT NULL,
    -- When they joined, or last finished a ladder game.
    active    INTEGER NOT NULL,
    -- How many challenges in a row they have left unanswered.
    ignored   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, community)
) STRICT, WITHOUT ROWID;
CREATE INDEX ladder_in_order ON ladder_places (community, position);

CREATE TABLE ladder_challenges (
    -- Its id in `challenges`, which it leaves when it is accepted.
    id         INTEGER PRIMARY KEY,
    community  INTEGER NOT NULL REFERENCES communities,
    challenger INTEGER NOT NULL REFERENCES players,
    defender   INTEGER NOT NULL REFERENCES players,
    made       INTEGER NOT NULL,
    -- It is on the ladder's usual terms, and so cannot be refused for nothing.
    is_binding INTEGER NOT NULL,
    game       INTEGER UNIQUE REFERENCES games,
    ended      INTEGER,
    has_won    INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX ladder_challenges_by_community ON ladder_challenges (community);
CREATE INDEX ladder_challenges_by_challenger ON ladder_challenges (challenger);
CREATE INDEX ladder_challenges_by_defender ON ladder_challenges (defender);

CREATE TABLE matches (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    state TEXT NOT NULL,
    -- Until another community accepts it.
    code  TEXT UNIQUE,
    -- JSON.
    rules TEXT NOT NULL
) STRICT;

-- Side 0 made the match, and side 1 accepted it.
CREATE TABLE match_teams (
    team_match  INTEGER NOT NULL REFERENCES matches,
    side        INTEGER NOT NULL,
    community   INTEGER NOT NULL REFERENCES communities,
    place       INTEGER NOT NULL REFERENCES places,
    name        TEXT NOT NULL,
    -- The other side's web page may name its players.
    shows_names INTEGER NOT NULL DEFAULT 0,
    -- The number of boards, fewer than were planned, on which its admin has agreed to start.
    agreed      INTEGER,
    PRIMARY KEY (team_match, side)
) STRICT, WITHOUT ROWID;
CREATE INDEX match_teams_by_community ON match_teams (community);

CREATE TABLE match_players (
    id         INTEGER PRIMARY KEY,
    team_match INTEGER NOT NULL REFERENCES matches,
    side       INTEGER NOT NULL,
    player     INTEGER NOT NULL REFERENCES players,
    account    INTEGER REFERENCES accounts,
    -- From 0, once the match has started.
    board      INTEGER
) STRICT;
CREATE INDEX match_players_by_match ON match_players (team_match);
CREATE INDEX match_players_by_player ON match_players (player);
CREATE INDEX match_players_by_account ON match_players (account);

CREATE TABLE match_games (
    team_match  INTEGER NOT NULL REFERENCES matches,
    board       INTEGER NOT NULL,
    -- 1 or 2.
    round       INTEGER NOT NULL,
    is_waiting  INTEGER NOT NULL DEFAULT 1,
    game        INTEGER UNIQUE REFERENCES games,
    -- With no game, the colour that won by forfeit.
    awarded     TEXT,
    -- A ruling that the admin of one side has proposed, and that side.
    proposal    TEXT,
    proposed_by INTEGER,
    PRIMARY KEY (team_match, board, round)
) STRICT, WITHOUT ROWID;

CREATE TABLE reports (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    community INTEGER NOT NULL REFERENCES communities,
    at        INTEGER NOT NULL,
    reporter  INTEGER NOT NULL REFERENCES accounts,
    subject   INTEGER NOT NULL REFERENCES accounts,
    game      INTEGER REFERENCES games,
    reason    TEXT
) STRICT;
CREATE INDEX reports_by_community ON reports (community);
CREATE INDEX reports_by_reporter ON reports (reporter);
CREATE INDEX reports_by_subject ON reports (subject);
CREATE INDEX reports_by_game ON reports (game);

-- The admins who have asked to hear of new reports.
CREATE TABLE report_readers (
    account   INTEGER NOT NULL REFERENCES accounts,
    community INTEGER NOT NULL REFERENCES communities,
    -- Where they asked.
    place     INTEGER NOT NULL REFERENCES places,
    -- They have been told of one, and have not read the list since.
    is_told   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (account, community)
) STRICT, WITHOUT ROWID;
CREATE INDEX report_readers_by_community ON report_readers (community);

CREATE TABLE role_rules (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    community INTEGER NOT NULL REFERENCES communities,
    -- Discord's ids.
    server    TEXT NOT NULL,
    role      TEXT NOT NULL UNIQUE,
    name      TEXT NOT NULL,
    -- JSON: who should have the role.
    holders   TEXT NOT NULL
) STRICT;
CREATE INDEX role_rules_by_community ON role_rules (community);

-- Those to whom we have given a role. We take it from nobody else.
CREATE TABLE role_holders (
    account INTEGER NOT NULL REFERENCES accounts,
    rule    INTEGER NOT NULL REFERENCES role_rules,
    PRIMARY KEY (account, rule)
) STRICT, WITHOUT ROWID;
CREATE INDEX role_holders_by_rule ON role_holders (rule);

-- Roles that Discord has yet to give or take away, by its ids.
CREATE TABLE role_changes (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    server   TEXT NOT NULL,
    role     TEXT NOT NULL,
    user     TEXT NOT NULL,
    is_given INTEGER NOT NULL,
    -- When it may next be tried, and why it failed the last time.
    due      INTEGER NOT NULL DEFAULT 0,
    obstacle TEXT,
    UNIQUE (role, user)
) STRICT;
CREATE INDEX role_changes_in_order ON role_changes (due);

-- The web board.

-- One row: the key from which the addresses of games are made.
CREATE TABLE web_secret (secret BLOB NOT NULL) STRICT;
INSERT INTO web_secret VALUES (randomblob(32));

-- Sign-in links and sessions are stored as the SHA-256 of their tokens.
CREATE TABLE web_links (
    hash    BLOB PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    created INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX web_links_by_account ON web_links (account);
CREATE INDEX web_links_by_age ON web_links (created);

CREATE TABLE web_sessions (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    hash    BLOB NOT NULL UNIQUE,
    account INTEGER NOT NULL REFERENCES accounts,
    created INTEGER NOT NULL,
    used    INTEGER NOT NULL
) STRICT;
CREATE INDEX web_sessions_by_account ON web_sessions (account);
CREATE INDEX web_sessions_by_use ON web_sessions (used);

-- The last hint in a running game against the computer, in UCI, for the page to show.
CREATE TABLE hints (
    game     INTEGER PRIMARY KEY REFERENCES games,
    revision INTEGER NOT NULL,
    move     TEXT NOT NULL
) STRICT;

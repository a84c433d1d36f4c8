-- When one account's challenge last pinged another. A row is of use for an hour.
CREATE TABLE challenge_pings (
    account  INTEGER NOT NULL REFERENCES accounts,
    opponent INTEGER NOT NULL REFERENCES accounts,
    at       INTEGER NOT NULL,
    PRIMARY KEY (account, opponent)
) STRICT, WITHOUT ROWID;
CREATE INDEX challenge_pings_by_age ON challenge_pings (at);

-- From here on a running season has rows in `ledger` too, and repeat wins are left out of a
-- standing's wins over each opponent.
INSERT INTO jobs (kind, subject, due) SELECT DISTINCT 'rebuild_ratings', community, 0 FROM sheets;

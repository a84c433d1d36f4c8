-- Long work in slices, a host's clock that steps back, and what must outlast a deletion.

-- The latest moment at which the bot has run, to within a second.
CREATE TABLE last_run (
    at INTEGER NOT NULL
) STRICT;
INSERT INTO last_run SELECT coalesce(max(alive), 0) FROM platforms;

-- A community whose ratings are being worked out afresh. That is done on drafts: rows of `sheets`
-- whose season is written as -1 - season.
CREATE TABLE rebuilds (
    community INTEGER PRIMARY KEY REFERENCES communities,
    -- JSON: how far it has come.
    stage TEXT NOT NULL,
    -- A result has changed since the drafts were begun, so new ones must follow.
    is_wanted INTEGER NOT NULL
) STRICT;

-- Its season has been closed, but not all of its ranks have become placings yet.
ALTER TABLE sheets ADD is_closing INTEGER NOT NULL DEFAULT 0;

-- Its game has yet to be opened.
ALTER TABLE pairings ADD is_waiting INTEGER NOT NULL DEFAULT 0;

-- How many seats of running games are here, so that those games are found without a look at every
-- thread that a channel has had.
ALTER TABLE places ADD running_seats INTEGER NOT NULL DEFAULT 0;
UPDATE places SET running_seats = counted
FROM (SELECT place, count(*) AS counted FROM seats WHERE running GROUP BY place) WHERE id = place;
CREATE INDEX busy_places ON places (platform, channel) WHERE running_seats > 0;
CREATE INDEX busy_open_places ON places (community) WHERE open AND running_seats > 0;
CREATE INDEX places_in_order ON places (platform, channel);
CREATE TRIGGER count_seat AFTER INSERT ON seats WHEN new.running BEGIN
    UPDATE places SET running_seats = running_seats + 1 WHERE id = new.place;
END;
CREATE TRIGGER recount_seat AFTER UPDATE OF running, place ON seats BEGIN
    UPDATE places SET running_seats = running_seats - old.running WHERE id = old.place;
    UPDATE places SET running_seats = running_seats + new.running WHERE id = new.place;
END;

-- Each player has one vote, and the channel's opponent has none.
DELETE FROM votes WHERE id NOT IN (
    SELECT max(votes.id) FROM votes
    JOIN accounts ON accounts.id = account JOIN vote_games ON vote_games.id = vote_game
    WHERE player NOT IN (SELECT player FROM seats WHERE seats.game = vote_games.game)
    GROUP BY vote_game, player);
CREATE INDEX votes_by_choice ON votes (vote_game, choice);
CREATE TABLE vote_counts (
    vote_game INTEGER NOT NULL REFERENCES vote_games ON DELETE CASCADE,
    choice TEXT NOT NULL,
    votes INTEGER NOT NULL,
    PRIMARY KEY (vote_game, choice)
) STRICT, WITHOUT ROWID;
INSERT INTO vote_counts SELECT vote_game, choice, count(*) FROM votes GROUP BY 1, 2;
CREATE TRIGGER count_vote AFTER INSERT ON votes BEGIN
    INSERT INTO vote_counts VALUES (new.vote_game, new.choice, 1)
    ON CONFLICT DO UPDATE SET votes = votes + 1;
END;
CREATE TRIGGER discount_vote AFTER DELETE ON votes BEGIN
    UPDATE vote_counts SET votes = votes - 1 WHERE vote_game = old.vote_game AND choice = old.choice;
END;

-- A block on somebody who has since deleted their data, as a hash of each account that they had.
CREATE TABLE kept_blocks (
    player INTEGER NOT NULL REFERENCES players,
    fingerprint BLOB NOT NULL,
    PRIMARY KEY (player, fingerprint)
) STRICT, WITHOUT ROWID;

-- The same for all of one person's accounts. It names the bar once they have deleted their data.
ALTER TABLE bars ADD number INTEGER NOT NULL DEFAULT 0;
UPDATE bars SET number = numbered.number FROM (
    SELECT community, fingerprint,
           dense_rank() OVER (PARTITION BY community ORDER BY coalesce(player, fingerprint)) AS number
    FROM bars LEFT JOIN accounts ON id = account) AS numbered
WHERE (bars.community, bars.fingerprint) = (numbered.community, numbered.fingerprint);

-- What one Discord server calls an account. It is shown nowhere else.
CREATE TABLE nicknames (
    account INTEGER NOT NULL REFERENCES accounts,
    community INTEGER NOT NULL REFERENCES communities,
    name TEXT NOT NULL,
    PRIMARY KEY (account, community)
) STRICT, WITHOUT ROWID;

-- The game that a post is about, and as JSON the players whom it names.
ALTER TABLE outbox ADD about INTEGER;
ALTER TABLE outbox ADD named TEXT NOT NULL DEFAULT '[]';
UPDATE outbox SET about = message ->> 'game', named = (
    SELECT json_group_array(player) FROM json_tree(message) AS part
    JOIN accounts ON platform = (SELECT platform FROM places WHERE id = place) AND accounts.key = atom
    WHERE part.fullkey LIKE '%.ping.accounts%')
WHERE json_valid(message);

-- Deleting a player, an account or a game looks for rows that refer to it.
DROP INDEX ledger_by_player;
CREATE INDEX ledger_by_player ON ledger (player, sheet, position);
CREATE INDEX seats_by_account ON seats (account);
CREATE INDEX games_by_rematch ON games (rematch) WHERE rematch IS NOT NULL;
CREATE INDEX challenges_by_rematch ON challenges (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX challenge_pings_by_opponent ON challenge_pings (opponent);
CREATE INDEX seasons_by_closer ON seasons (closed_by);
CREATE INDEX bars_by_account ON bars (account);
CREATE INDEX admin_acts_by_admin ON admin_acts (admin);
CREATE INDEX admin_acts_by_subject ON admin_acts (subject);
CREATE INDEX tournaments_by_creator ON tournaments (creator);
CREATE INDEX entrants_by_account ON entrants (account);
CREATE INDEX vote_games_by_starter ON vote_games (starter);
CREATE INDEX vote_games_by_invited ON vote_games (invited);
CREATE INDEX votes_by_account ON votes (account);
CREATE INDEX shown_games_by_game ON shown_games (game);
CREATE INDEX visits_by_community ON visits (community);

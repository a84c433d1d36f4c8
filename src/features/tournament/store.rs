//! Tournaments in the database.

use rusqlite::Row;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};

use super::event::{Entrant, Event, State, StoredPairing};
use super::period::{JOB, RoundPeriod, WARNING, WARNING_JOB};
use super::rules::Rules;
use crate::chess::Color;
use crate::db::{Json, Sql, tuple, value};
use crate::game::{Ending, Reason};
use crate::identity::{Place, Player};
use crate::pairing::{Pair, Pairing, PairingResult, Seed};
use crate::protocol::{CommunityId, GameId, Outcome, Result};
use crate::runtime::{Call, Context, Turn};
use crate::time::Moment;

impl FromSql for State {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let name = value.as_str()?;
        let known = Self::ALL.into_iter().find(|state| state.name() == name);
        known.ok_or(FromSqlError::InvalidType)
    }
}

impl Event {
    /// A new one, by the caller and where they spoke. With no name it goes by its number.
    pub fn create(cx: &Context, call: &Call, name: &str, rules: Rules) -> Result<Self> {
        let sql = "INSERT INTO tournaments (community, place, creator, name, rules, state)
                   VALUES (?, ?, ?, ?, ?, 'open') RETURNING id";
        let (place, creator) = (&call.place, call.player.id);
        let row = (place.community, place.id, creator, name, Json(rules));
        let id = cx.db.one(sql, row, value)?;
        let sql = "UPDATE tournaments SET name = 'Tournament ' || id WHERE id = ? AND name = ''";
        cx.db.run(sql, [id])?;
        Self::load(cx, id)
    }

    pub fn load(cx: &Context, id: i64) -> Result<Self> {
        let mut event = Self::without_pairings(cx, id)?;
        event.load_pairings(cx).map(|()| event)
    }

    pub fn load_pairings(&mut self, cx: &Context) -> Result<()> {
        let sql = "SELECT pairings.*, winner, reason, begun FROM pairings
                   LEFT JOIN games ON games.id = game WHERE tournament = ? ORDER BY pairings.id";
        self.pairings = cx.db.all(sql, [self.id], read_pairing)?;
        Ok(())
    }

    /// The one that `game` is in, without its pairings.
    pub fn of_game(cx: &Context, game: GameId) -> Result<Self> {
        let sql = "SELECT tournament FROM pairings WHERE game = ?";
        Self::without_pairings(cx, cx.db.one(sql, [game], value)?)
    }

    /// For work on one game, where reading thousands of others would take most of the time.
    pub fn without_pairings(cx: &Context, id: i64) -> Result<Self> {
        let sql = "SELECT name, community, place, creator, rules, state, round,
                          round_began, round_ends
                   FROM tournaments WHERE id = ?";
        let (name, community, place, creator, Json(rules), state, round, began, ends) =
            cx.db.one(sql, [id], tuple)?;
        Ok(Self {
            id,
            name,
            community,
            place: Place::load(cx.db, place)?,
            creator: Player::load(cx.db, creator)?.known_in(cx.db, Some(community))?,
            rules,
            state,
            round,
            period: Option::zip(began, ends).map(|(began, ends)| RoundPeriod { began, ends }),
            entrants: entrants(cx, id, community)?,
            pairings: Vec::new(),
        })
    }

    /// Writes all that can change, apart from its entrants and pairings.
    pub fn save(&self, cx: &Context) -> Result<()> {
        let sql = "UPDATE tournaments
                   SET rules = ?, state = ?, round = ?, round_began = ?, round_ends = ?
                   WHERE id = ?";
        let (began, ends) = self.period.map(|it| (it.began, it.ends)).unzip();
        let (rules, state) = (Json(self.rules), self.state.name());
        cx.db
            .run(sql, (rules, state, self.round, began, ends, self.id))?;
        Ok(())
    }

    pub fn enter(&mut self, cx: &Context, call: &Call) -> Result<()> {
        let sql = "INSERT INTO entrants (tournament, player, account) VALUES (?, ?, ?)";
        cx.db.run(sql, (self.id, call.player.id, call.account))?;
        self.entrants = entrants(cx, self.id, self.community)?;
        Ok(())
    }

    /// Before the start this leaves no trace, and moves the later entrants up.
    pub fn withdraw(&mut self, cx: &Context, seed: Seed) -> Result<()> {
        let id = self.entrants[seed].id;
        if self.state == State::Open {
            cx.db.run("DELETE FROM entrants WHERE id = ?", [id])?;
            self.entrants.remove(seed);
        } else {
            cx.db
                .run("UPDATE entrants SET withdrawn = 1 WHERE id = ?", [id])?;
            self.entrants[seed].withdrawn = true;
        }
        Ok(())
    }

    /// Makes the present order of its entrants their seeds.
    pub fn save_seeds(&self, cx: &Context) -> Result<()> {
        for (seed, entrant) in self.entrants.iter().enumerate() {
            let sql = "UPDATE entrants SET seed = ?, rating = ? WHERE id = ?";
            cx.db.run(sql, (seed, entrant.rating, entrant.id))?;
        }
        Ok(())
    }

    /// Stores a pairing as waiting to be opened, and gives its id.
    pub fn add_pairing(&self, cx: &Context, board: usize, pair: Pair) -> Result<i64> {
        let sql = "INSERT INTO pairings (tournament, round, board, white, black, is_waiting)
                   VALUES (?, ?, ?, ?, ?, 1)";
        cx.db
            .run(sql, (self.id, self.round, board, pair.white, pair.black))?;
        Ok(cx.db.last_insert_rowid())
    }
}

/// The tournament, the round and the players of a pairing, if it waits to be opened.
pub fn waiting_pairing(cx: &Context, id: i64) -> Result<Option<(i64, usize, Pair)>> {
    let sql = "SELECT tournament, round, white, black FROM pairings WHERE id = ? AND is_waiting";
    let found = cx.db.maybe(sql, [id], tuple)?;
    Ok(found.map(|(event, round, white, black)| (event, round, Pair { white, black })))
}

/// Gives a waiting pairing its `game`, or with none the side that is `awarded` the point.
pub fn fill_pairing(
    cx: &Context,
    id: i64,
    game: Option<GameId>,
    awarded: Option<Color>,
) -> Result<()> {
    let sql = "UPDATE pairings SET game = ?, awarded = ?, is_waiting = 0 WHERE id = ?";
    cx.db.run(sql, (game, awarded, id))?;
    Ok(())
}

/// A round that now begins in the future begins again. Its timers are set afresh in any case.
pub fn after_step_back(cx: &Context, _: Moment) -> Result<Outcome> {
    cx.db.run(
        "UPDATE pairings SET first_move = ?1 WHERE first_move > ?1",
        [cx.now],
    )?;
    let sql = "UPDATE tournaments SET round_began = min(round_began, ?1),
                   round_ends = round_ends - max(0, round_began - ?1)
               WHERE round_began IS NOT NULL RETURNING id, round_ends";
    let mut outcome = Outcome::default();
    for (id, ends) in cx.db.all(sql, [cx.now], tuple::<(i64, Moment)>)? {
        // Both jobs allow for outages when they run.
        let warning = Some(ends - WARNING).filter(|&at| at > cx.now);
        outcome = outcome
            .job(JOB, id, Some(ends))
            .job(WARNING_JOB, id, warning);
    }
    Ok(outcome)
}

fn entrants(cx: &Context, event: i64, community: CommunityId) -> Result<Vec<Entrant>> {
    let sql = "SELECT id, player, account, rating, withdrawn FROM entrants
               WHERE tournament = ? ORDER BY seed, id";
    Ok(cx.db.all(sql, [event], |row| {
        let (id, player, account, rating, withdrawn) = tuple(row)?;
        Ok(Entrant {
            id,
            player: Player::load(cx.db, player)?
                .preferring(account)
                .known_in(cx.db, Some(community))?,
            account,
            rating,
            withdrawn,
        })
    })?)
}

/// A result is read from its game each time, since an admin may have changed it.
fn read_pairing(row: &Row) -> rusqlite::Result<StoredPairing> {
    let (game, winner): (Option<GameId>, Option<Color>) = (row.get("game")?, row.get("winner")?);
    let reason: Option<Reason> = row.get("reason")?;
    let unplayed = row.get::<_, Option<bool>>("begun")? == Some(false);
    let score = match (game, reason, winner) {
        (None, ..) if row.get("is_waiting")? => PairingResult::Running,
        (None, ..) => (row.get::<_, Option<Color>>("awarded")?)
            .map_or(PairingResult::Void, PairingResult::Forfeit),
        (_, None, _) => PairingResult::Running,
        (_, Some(reason), _) if Ending { winner, reason }.result() == "*" => PairingResult::Void,
        (.., None) => PairingResult::Draw,
        (_, Some(Reason::Timeout | Reason::Resignation), Some(side)) if unplayed => {
            PairingResult::Forfeit(side)
        }
        (.., Some(side)) => PairingResult::Win(side),
    };
    let pairing = Pairing {
        round: row.get("round")?,
        board: row.get("board")?,
        pair: Pair {
            white: row.get("white")?,
            black: row.get("black")?,
        },
        score,
    };
    Ok(StoredPairing {
        pairing,
        game,
        no_show: unplayed && reason == Some(Reason::Timeout),
    })
}

/// Stores when White first moved, from which Black's wait for a first move is counted.
pub fn note_first_move(cx: &Context, turn: &Turn) -> Result<Outcome> {
    if turn.game.tournament_rules && !turn.game.line.moves().is_empty() {
        let sql = "UPDATE pairings SET first_move = ?2 WHERE game = ?1 AND first_move IS NULL";
        cx.db.run(sql, (turn.id, cx.now))?;
    }
    Ok(Outcome::default())
}

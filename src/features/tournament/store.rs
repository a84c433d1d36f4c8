//! Tournaments in the database.

use rusqlite::Row;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};

use super::event::{Entrant, Event, State, StoredPairing};
use super::period::RoundPeriod;
use super::rules::Rules;
use crate::chess::Color;
use crate::db::{Json, Sql, tuple, value};
use crate::game::{Ending, Reason};
use crate::identity::{Place, Player};
use crate::pairing::{Pair, Pairing, PairingResult, Seed};
use crate::protocol::{GameId, Outcome, Result};
use crate::runtime::{Call, Context, Turn};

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
        let sql = "SELECT name, community, place, creator, rules, state, round,
                          round_began, round_ends
                   FROM tournaments WHERE id = ?";
        let (name, community, place, creator, Json(rules), state, round, began, ends) =
            cx.db.one(sql, [id], tuple)?;
        let sql = "SELECT pairings.*, winner, reason, begun
                   FROM pairings LEFT JOIN games ON games.id = game
                   WHERE tournament = ? ORDER BY pairings.id";
        Ok(Self {
            id,
            name,
            community,
            place: Place::load(cx.db, place)?,
            creator: Player::load(cx.db, creator)?,
            rules,
            state,
            round,
            period: Option::zip(began, ends).map(|(began, ends)| RoundPeriod { began, ends }),
            entrants: entrants(cx, id)?,
            pairings: cx.db.all(sql, [id], read_pairing)?,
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
        self.entrants = entrants(cx, self.id)?;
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

    pub fn record(&mut self, cx: &Context, pairing: Pairing, game: Option<GameId>) -> Result<()> {
        let awarded = match pairing.score {
            PairingResult::Forfeit(side) => Some(side),
            _ => None,
        };
        let sql = "INSERT INTO pairings (tournament, round, board, white, black, game, awarded)
                   VALUES (?, ?, ?, ?, ?, ?, ?)";
        let (round, board, Pair { white, black }) = (pairing.round, pairing.board, pairing.pair);
        cx.db
            .run(sql, (self.id, round, board, white, black, game, awarded))?;
        self.pairings.push(StoredPairing {
            pairing,
            game,
            no_show: false,
        });
        Ok(())
    }
}

fn entrants(cx: &Context, event: i64) -> Result<Vec<Entrant>> {
    let sql = "SELECT id, player, account, rating, withdrawn FROM entrants
               WHERE tournament = ? ORDER BY seed, id";
    Ok(cx.db.all(sql, [event], |row| {
        let (id, player, account, rating, withdrawn) = tuple(row)?;
        Ok(Entrant {
            id,
            player: Player::load(cx.db, player)?.preferring(account),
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

//! Tournaments in the database.

use jiff::civil::Date;
use rusqlite::Row;

use super::event::{Entrant, Event, StoredPairing};
use super::period::{JOB, RoundPeriod, WARNING, WARNING_JOB};
use super::rules::Rules;
use crate::chess::Color;
use crate::club::events::State;
use crate::db::{Json, Sql, tuple, value};
use crate::game::Reason;
use crate::games::arranged;
use crate::identity::{Place, Player};
use crate::pairing::{Pair, Pairing, PairingResult, Seed};
use crate::protocol::{AccountId, CommunityId, GameId, Outcome, PlayerId, Result};
use crate::runtime::{Call, Context, Turn};
use crate::time::Moment;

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

    /// The days, in UTC, on which its first game began and its last one ended.
    pub fn days_played(&self, cx: &Context) -> Result<[Option<Date>; 2]> {
        let sql = "SELECT min(started), max(ended) FROM pairings JOIN games ON games.id = game
                   WHERE tournament = ?";
        let (first, last) = cx.db.one(sql, [self.id], tuple)?;
        Ok([first, last].map(|at: Option<Moment>| at.map(Moment::utc_date)))
    }

    /// The one that `game` is in, without its pairings.
    pub fn of_game(cx: &Context, game: GameId) -> Result<Self> {
        let sql = "SELECT tournament FROM pairings WHERE game = ?";
        Self::without_pairings(cx, cx.db.one(sql, [game], value)?)
    }

    /// For work on one game, where reading thousands of others would take most of the time.
    pub fn without_pairings(cx: &Context, id: i64) -> Result<Self> {
        let sql = "SELECT name, community, place, creator, rules, state, round,
                          round_began, round_ends, resumes
                   FROM tournaments WHERE id = ?";
        let (name, community, place, creator, Json(rules), state, round, began, ends, resumes) =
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
            resumes,
            entrants: entrants(cx, id, community)?,
            pairings: Vec::new(),
        })
    }

    /// Writes all that can change, apart from its entrants and pairings.
    pub fn save(&self, cx: &Context) -> Result<()> {
        let sql = "UPDATE tournaments
                   SET name = ?, rules = ?, state = ?, round = ?, round_began = ?, round_ends = ?,
                       resumes = ?
                   WHERE id = ?";
        let (began, ends) = self.period.map(|it| (it.began, it.ends)).unzip();
        let (rules, state) = (Json(self.rules), self.state.name());
        let row = (
            &self.name,
            rules,
            state,
            self.round,
            began,
            ends,
            self.resumes,
            self.id,
        );
        cx.db.run(sql, row)?;
        Ok(())
    }

    /// After the start they get the next seed, and the number of rounds stays as it is.
    pub fn enter(&mut self, cx: &Context, player: PlayerId, account: AccountId) -> Result<()> {
        let (rounds, seed) = (self.rounds(), self.entrants.len());
        let late_seed = (self.state == State::Running).then_some(seed);
        let sql = "INSERT INTO entrants (tournament, player, account, seed) VALUES (?, ?, ?, ?)";
        cx.db.run(sql, (self.id, player, account, late_seed))?;
        self.entrants = entrants(cx, self.id, self.community)?;
        if late_seed.is_some() {
            self.entrants[seed].rating = Some(self.present_rating(cx, seed)?);
            self.rules.rounds = Some(rounds);
            self.save_seeds(cx)?;
            self.save(cx)?;
        }
        Ok(())
    }

    /// Writes whether they have withdrawn or are away, and their byes.
    pub fn save_entrant(&self, cx: &Context, seed: Seed) -> Result<()> {
        let it = &self.entrants[seed];
        let sql = "UPDATE entrants SET withdrawn = ?, is_away = ?, byes = ? WHERE id = ?";
        cx.db
            .run(sql, (it.withdrawn, it.is_away, Json(&it.byes), it.id))?;
        Ok(())
    }

    pub fn set_all_away(&mut self, cx: &Context, is_away: bool) -> Result<()> {
        let sql = "UPDATE entrants SET is_away = ? WHERE tournament = ?";
        cx.db.run(sql, (is_away, self.id))?;
        self.entrants.iter_mut().for_each(|it| it.is_away = is_away);
        Ok(())
    }

    /// They take the boards from `first_board` on.
    pub fn add_half_point_byes(
        &self,
        cx: &Context,
        round: usize,
        first_board: usize,
        seeds: &[Seed],
    ) -> Result<()> {
        for (board, seed) in (first_board..).zip(seeds) {
            let sql = "INSERT INTO pairings (tournament, round, board, white, is_half_point)
                       VALUES (?, ?, ?, ?, 1)";
            cx.db.run(sql, (self.id, round, board, seed))?;
        }
        Ok(())
    }

    /// Before the start this leaves no trace, and moves the later entrants up.
    pub fn withdraw(&mut self, cx: &Context, seed: Seed) -> Result<()> {
        let id = self.entrants[seed].id;
        if self.state == State::Open {
            cx.db.run("DELETE FROM entrants WHERE id = ?", [id])?;
            self.entrants.remove(seed);
        } else {
            self.entrants[seed].withdrawn = true;
            self.save_entrant(cx, seed)?;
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

/// Every tournament that `player` has entered.
pub fn entered_by(cx: &Context, player: PlayerId) -> Result<Vec<i64>> {
    let sql = "SELECT tournament FROM entrants WHERE player = ?";
    Ok(cx.db.all(sql, [player], value)?)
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
    let sql = "SELECT id, player, account, rating, withdrawn, is_away, byes FROM entrants
               WHERE tournament = ? ORDER BY seed, id";
    Ok(cx.db.all(sql, [event], |row| {
        let (id, player, account, rating, withdrawn, is_away, Json(byes)) = tuple(row)?;
        Ok(Entrant {
            id,
            player: Player::load(cx.db, player)?
                .preferring(account)
                .known_in(cx.db, Some(community))?,
            account,
            rating,
            withdrawn,
            is_away,
            byes,
        })
    })?)
}

fn read_pairing(row: &Row) -> rusqlite::Result<StoredPairing> {
    let result = match row.get("is_half_point")? {
        true => PairingResult::Draw,
        false => arranged::result_in(row)?,
    };
    let pairing = Pairing {
        round: row.get("round")?,
        board: row.get("board")?,
        pair: Pair {
            white: row.get("white")?,
            black: row.get("black")?,
        },
        result,
    };
    Ok(StoredPairing {
        pairing,
        game: row.get("game")?,
        no_show: row.get::<_, Option<bool>>("begun")? == Some(false)
            && row.get::<_, Option<Reason>>("reason")? == Some(Reason::Timeout),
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

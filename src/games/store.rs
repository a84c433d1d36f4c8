//! Games in the database.

use anyhow::Context as _;
use rusqlite::{Connection, named_params};

use super::absence::{self, Mover};
use super::movetext::{read_line, write_moves};
use super::stored::Import;
use super::{Seat, StoredGame};
use crate::chess::{ByColor, Color};
use crate::db::{Columns, Json, Sql, tuple, value};
use crate::engine::Level;
use crate::game::{Ending, Game};
use crate::identity::{Place, Player};
use crate::protocol::{
    AccountId, Code, CommunityId, Error, GameId, Outcome, PlayerId, Result, Topic, text,
};
use crate::runtime::{Context, Subject, outbox};
use crate::time::Moment;

/// The job that looks at a game's clock when its time is up.
pub const DEADLINE_JOB: &str = "deadline";

pub struct NewGame {
    pub game: Game,
    pub seats: ByColor<Seat>,
    pub rated_in: Option<CommunityId>,
    pub odds: bool,
    /// Who imported it, and its PGN tags.
    pub import: Option<(AccountId, Vec<(String, String)>)>,
}

impl NewGame {
    /// The number that the next game will have.
    pub(super) fn next_id(cx: &Context) -> Result<GameId> {
        let sql = "SELECT coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'games'), 0) + 1";
        Ok(cx.db.one(sql, [], value)?)
    }

    pub fn insert(self, cx: &Context) -> Result<StoredGame> {
        let game = &self.game;
        let (importer, tags) = self.import.map(|(by, tags)| (by, Json(tags))).unzip();
        let sql = "INSERT INTO games (variant, start, moves, inherited, revision, begun, offers,
                                      turn, live, started, rated_in, odds, imported_by, tags)
                   VALUES (?, ?, '', ?, 0, 0, '', '', ?, ?, ?, ?, ?, ?) RETURNING id";
        let start = game.line.start();
        let row = (
            start.variant(),
            start.fen(),
            game.inherited,
            game.is_live(),
            cx.now,
            self.rated_in,
            self.odds,
            importer,
            tags,
        );
        let id = cx.db.one(sql, row, value)?;
        for color in Color::ALL {
            let seat = &self.seats[color];
            let sql = "INSERT INTO seats (game, color, player, account, place, running)
                       VALUES (?, ?, ?, ?, ?, 1)";
            let row = (id, color, seat.player.id, seat.account, seat.place.id);
            cx.db.run(sql, row)?;
        }
        write(cx, id, game, None)?;
        StoredGame::load(cx, id)
    }
}

impl StoredGame {
    pub fn load(cx: &Context, id: GameId) -> Result<Self> {
        Ok(Self::find(cx, id)?.with_context(|| format!("game {id} is missing"))?)
    }

    /// For lists, which one damaged game must not break.
    pub fn unless_damaged(cx: &Context, id: GameId) -> Result<Option<Self>> {
        match Self::load(cx, id) {
            Err(Error::Refused(_)) => Ok(None),
            loaded => loaded.map(Some),
        }
    }

    /// Its only refusal is for a game whose moves are damaged.
    pub fn find(cx: &Context, id: GameId) -> Result<Option<Self>> {
        let sql = "SELECT variant, start, moves, inherited, revision, begun, strict, offers, clock,
                          winner, reason, started, rated_in, odds, accounts.player, tags, shared
                   FROM games LEFT JOIN accounts ON accounts.id = imported_by WHERE games.id = ?";
        let mut statement = cx.db.prepare_cached(sql)?;
        let mut rows = statement.query([id])?;
        let Some(mut row) = rows.next()?.map(Columns::of) else {
            return Ok(None);
        };

        let (variant, start, moves): (_, String, String) = (row.next()?, row.next()?, row.next()?);
        let game = Game {
            line: read_line(variant, &start, &moves).map_err(|cause| damaged(id, &cause))?,
            inherited: row.next()?,
            revision: row.next()?,
            begun: row.next()?,
            tournament_rules: row.next()?,
            offers: row.next::<Json<_>>()?.0,
            clock: row.next::<Option<Json<_>>>()?.map(|clock| clock.0),
            ending: match (row.next()?, row.next()?) {
                (winner, Some(reason)) => Some(Ending { winner, reason }),
                (_, None) => None,
            },
        };
        let mut stored = Self {
            id,
            offers_when_loaded: game.offers.pending().to_vec(),
            game,
            seats: seats(cx, id)?,
            computer: None,
            started: row.next()?,
            rated_in: row.next()?,
            odds: row.next()?,
            import: match (row.next()?, row.next()?, row.next()?) {
                (Some(by), Some(Json(tags)), is_shared) => Some(Import {
                    by,
                    is_shared,
                    tags,
                }),
                _ => None,
            },
            away_until: None,
            unreachable: false,
            is_played_on_page: false,
        };
        for side in Color::ALL {
            if !stored.is_person(side)
                && let Some(level) = level_of(cx, stored.player(side).id)?
            {
                stored.computer = Some((side, level));
            }
        }
        let is_on_page = |side| match stored.computer {
            Some((computer, _)) if computer == side => true,
            _ => cx.web.is_on_page(id, stored.player(side).id),
        };
        let is_quick = stored.game.is_live() || stored.computer.is_some();
        stored.is_played_on_page = is_quick && Color::ALL.into_iter().all(is_on_page);
        stored.credit_absences(cx)?;
        Ok(Some(stored))
    }

    /// Gives the side to move back the time that was not theirs. Call it after each change to the
    /// turn or the clock.
    pub fn credit_absences(&mut self, cx: &Context) -> Result<()> {
        let (side, seat) = (self.game.turn(), &self.seats[self.game.turn()]);
        if self.game.ending.is_none()
            && let Some(clock) = &mut self.game.clock
        {
            let mover = Mover {
                game: self.id,
                side,
                player: seat.player.id,
                place: &seat.place,
            };
            let absence = absence::credit_absences(cx, clock, mover)?;
            (self.away_until, self.unreachable) = (absence.until, absence.unreachable);
        }
        Ok(())
    }

    /// Writes the game, and sets the timer for its clock.
    pub fn save(&self, cx: &Context) -> Result<Outcome> {
        write(cx, self.id, &self.game, self.deadline())?;
        self.update_pages(cx);
        let mut saved = Outcome::default().about(self.id);
        for offer in &self.offers_when_loaded {
            if !self.game.offers.pending().contains(offer) {
                saved = saved.remove_buttons(Topic::Offer(self.id, offer.id));
            }
        }
        Ok(match self.game.clock {
            Some(_) => saved.job(DEADLINE_JOB, self.id.0, self.next_check()),
            None => saved,
        })
    }

    fn update_pages(&self, cx: &Context) {
        cx.web.changed(Subject::Game(self.id));
        for seat in Color::ALL.map(|side| &self.seats[side]) {
            cx.web.changed(Subject::Player(seat.player.id));
            if let Some(community) = seat.place.community {
                cx.web.changed(Subject::Community(community));
            }
        }
    }

    /// Writes the result, or a new one in place of the last. Only `ending::end` calls it.
    pub(super) fn save_ending(&mut self, cx: &Context, ending: Ending) -> Result<Outcome> {
        let saved = if self.game.ending.is_some() {
            self.game.ending = Some(ending);
            self.game.revision += 1;
            self.update_pages(cx);
            Outcome::default().about(self.id)
        } else {
            self.game.end(ending, cx.now);
            self.save(cx)?
        };
        let sql =
            "UPDATE games SET winner = ?, reason = ?, rated_in = ?, revision = ? WHERE id = ?";
        let Ending { winner, reason } = ending;
        let row = (winner, reason, self.rated_in, self.game.revision, self.id);
        cx.db.run(sql, row)?;
        Ok(saved)
    }

    /// Lets the people in `place` see an imported game, or with `None` only its importer.
    pub fn share(&mut self, cx: &Context, place: Option<&Place>) -> Result<()> {
        cx.db.run(
            "UPDATE games SET shared = ? WHERE id = ?",
            (place.is_some(), self.id),
        )?;
        let sql = "UPDATE seats SET place = coalesce(?, first_place, place),
                       first_place = coalesce(first_place, place) WHERE game = ?";
        cx.db.run(sql, (place.map(|it| it.id), self.id))?;
        *self = Self::load(cx, self.id)?;
        self.update_pages(cx);
        Ok(())
    }

    /// Where `side` sat when the game began, if it has moved since.
    pub fn first_place(&self, cx: &Context, side: Color) -> Result<Option<Place>> {
        let sql = "SELECT places.* FROM seats JOIN places ON places.id = first_place
                   WHERE game = ? AND color = ? AND first_place != place";
        Ok(cx.db.maybe(sql, (self.id, side), Place::from_row)?)
    }

    /// Has `side`'s posts go to another place from now on.
    pub fn reseat(&mut self, cx: &Context, side: Color, place: &Place) -> Result<()> {
        let sql = "UPDATE seats SET place = ?, first_place = coalesce(first_place, place),
                   warned = NULL WHERE game = ? AND color = ?";
        cx.db.run(sql, (place.id, self.id, side))?;
        let left = std::mem::replace(&mut self.seats[side].place, place.clone()).id;
        let is_used = |side| self.is_person(side) && self.seats[side].place.id == left;
        if !Color::ALL.into_iter().any(is_used) {
            outbox::withdraw_boards(cx.db, self.id, left)?;
        }
        // Outages of the new platform from before the move are not this player's.
        if let Some(clock) = &mut self.game.clock {
            clock.credit(cx.now, cx.now);
        }
        Ok(())
    }
}

fn damaged(id: GameId, cause: &anyhow::Error) -> Error {
    tracing::error!("game {id} is damaged, and a backup would fix it: {cause:#}");
    Code::NotAllowed.because(text!(
        "Game {} is damaged, so I can't open it. Tell whoever runs this bot, who can restore it \
         from a backup. Your other games are not affected.",
        id
    ))
}

fn seats(cx: &Context, game: GameId) -> Result<ByColor<Seat>> {
    let sql = "SELECT places.*, player, account FROM seats JOIN places ON places.id = place
               WHERE game = ? AND color = ?";
    let seat = |color: Color| {
        cx.db.one(sql, (game, color), |row| {
            let (place, mut row) = Place::from_first_columns(row)?;
            let (player, account) = (row.next()?, row.next()?);
            Ok(Seat {
                player: Player::load(cx.db, player)?
                    .preferring(account)
                    .known_in(cx.db, place.community)?,
                account,
                place,
            })
        })
    };
    Ok(ByColor {
        white: seat(Color::White)?,
        black: seat(Color::Black)?,
    })
}

fn write(cx: &Context, id: GameId, game: &Game, deadline: Option<Moment>) -> Result<()> {
    let sql = "UPDATE games SET moves = :moves, revision = :revision, begun = :begun,
                   offers = :offers, clock = :clock, turn = :turn, deadline = :deadline,
                   winner = :winner, reason = :reason, ended = :ended, strict = :strict
               WHERE id = :id AND reason IS NULL";
    let written = cx.db.run(
        sql,
        named_params! {
            ":id": id,
            ":moves": write_moves(&game.line, 0),
            ":revision": game.revision,
            ":begun": game.begun,
            ":strict": game.tournament_rules,
            ":offers": Json(&game.offers),
            ":clock": game.clock.as_ref().map(Json),
            ":turn": game.turn(),
            ":deadline": deadline,
            ":winner": game.ending.and_then(|ending| ending.winner),
            ":reason": game.ending.map(|ending| ending.reason),
            ":ended": game.ending.map(|_| cx.now),
        },
    )?;
    if written == 0 {
        return Err(anyhow::anyhow!("game {id} has already ended").into());
    }
    if game.ending.is_some() {
        cx.db
            .run("UPDATE seats SET running = 0 WHERE game = ?", [id])?;
    }
    Ok(())
}

/// Fails at the first running game whose moves are not legal, which no check of the file's pages
/// would notice.
pub fn replay_running_games(db: &Connection) -> anyhow::Result<()> {
    let sql = "SELECT id, variant, start, moves FROM games WHERE reason IS NULL";
    for row in db.prepare(sql)?.query_map([], tuple)? {
        let (id, variant, start, moves): (GameId, _, String, String) = row?;
        read_line(variant, &start, &moves).with_context(|| format!("game {id}"))?;
    }
    Ok(())
}

/// The level, if this player is the computer.
fn level_of(cx: &Context, player: PlayerId) -> Result<Option<Level>> {
    let sql = "SELECT level FROM players WHERE id = ? AND level IS NOT NULL";
    Ok(cx.db.maybe(sql, [player], value)?.and_then(Level::new))
}

/// The game that was played as the rematch of `game`.
pub fn rematch_of(cx: &Context, game: GameId) -> Result<Option<GameId>> {
    let sql = "SELECT rematch FROM games WHERE id = ?";
    Ok(cx.db.one(sql, [game], value)?)
}

pub(super) fn set_rematch(cx: &Context, game: GameId, rematch: GameId) -> Result<()> {
    let sql = "UPDATE games SET rematch = ? WHERE id = ?";
    cx.db.run(sql, (rematch, game))?;
    cx.web.changed(Subject::Game(game));
    Ok(())
}

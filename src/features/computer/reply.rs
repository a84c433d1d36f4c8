//! The computer's side of a game: its moves, and its answers to offers.

use std::time::Duration;

use crate::chess::{Color, Line};
use crate::engine::{self, Budget, Score};
use crate::game::OfferKind;
use crate::games::{StoredGame, computer, offers, progress};
use crate::protocol::{GameId, Outcome, Result};
use crate::runtime::{BackgroundTask, Context, Response, Turn};

pub const DRAW_TASK: &str = "computer-draw";

const DRAW_BUDGET: Budget = Budget {
    depth: 6,
    nodes: 10_000,
    time: Duration::from_secs(2),
};
/// In centipawns, the greatest lead with which it takes a draw: early in a game, and late.
const EARLY_LEAD: i32 = -150;
const LATE_LEAD: i32 = 30;
/// The move from which a game is late.
const LATE: u32 = 30;

pub fn after_move(_: &Context, turn: &Turn) -> Result<Outcome> {
    Ok(match turn.is_computers {
        true => Outcome::default().task(computer::MOVE_TASK, turn.id.0),
        false => Outcome::default(),
    })
}

pub fn think(cx: &Context, id: i64) -> Result<Option<BackgroundTask>> {
    let stored = StoredGame::load(cx, GameId(id))?;
    let is_due = |&(side, _): &_| stored.game.ending.is_none() && stored.game.turn() == side;
    let Some((_, level)) = stored.computer.filter(is_due) else {
        return Ok(None);
    };
    let (line, revision) = (stored.game.line, stored.game.revision);
    // The same search after a restart, and another in each game.
    let seed = (stored.started.0 ^ (id << 40) ^ (revision << 52)).cast_unsigned();
    Ok(Some(BackgroundTask::new(
        move || engine::choose(&line, level, seed),
        move |cx, chosen| {
            let stored = StoredGame::load(cx, GameId(id))?;
            match chosen.filter(|_| stored.game.revision == revision && !stored.game.is_paused()) {
                Some(played) => progress::make_move(cx, stored, played),
                None => Ok(Outcome::default()),
            }
        },
    )))
}

/// Grants a takeback at once, and thinks about a draw.
pub fn after_offer(cx: &Context, id: GameId) -> Result<Outcome> {
    let stored = StoredGame::load(cx, id)?;
    let Some((side, _)) = stored.computer else {
        return Ok(Outcome::default());
    };
    match stored.game.offers.find(OfferKind::Takeback, !side) {
        Some(offer) => offers::settle(cx, stored, side, offer, Response::Accept),
        None => Ok(Outcome::default().task(DRAW_TASK, id.0)),
    }
}

pub fn consider_draw(cx: &Context, id: i64) -> Result<Option<BackgroundTask>> {
    let stored = StoredGame::load(cx, GameId(id))?;
    let Some((side, _)) = stored.computer else {
        return Ok(None);
    };
    Ok(Some(BackgroundTask::new(
        move || would_draw(&stored.game.line, side),
        move |cx, agreed| {
            let stored = StoredGame::load(cx, GameId(id))?;
            let response = match agreed {
                true => Response::Accept,
                false => Response::Decline,
            };
            match stored.game.offers.find(OfferKind::Draw, !side) {
                Some(offer) => offers::settle(cx, stored, side, offer, response),
                None => Ok(Outcome::default()),
            }
        },
    )))
}

fn would_draw(line: &Line, side: Color) -> bool {
    let position = line.position();
    let for_the_mover = match engine::search(line, DRAW_BUDGET, &[]).score {
        Score::Centipawns(lead) => lead,
        Score::Mate(1..) => i32::MAX,
        Score::Mate(_) => -i32::MAX,
    };
    let lead = match position.turn() == side {
        true => for_the_mover,
        false => -for_the_mover,
    };
    lead <= EARLY_LEAD || lead <= LATE_LEAD && position.move_number() >= LATE
}

//! Carrying a change to a running game through: storing it, posting it and telling the features.

use super::{StoredGame, ending, fair_play, seats};
use crate::chess::Move;
use crate::db::{Sql, value};
use crate::protocol::{GameId, Outcome, PlayerId, Result};
use crate::runtime::Context;

impl StoredGame {
    /// Saves a change to the line or the clock, says `news`, and lets other features react.
    pub fn save_and_notify(&self, cx: &Context, news: Outcome) -> Result<Outcome> {
        let (mut outcome, turn) = (self.save(cx)?.then(news), self.turn());
        fair_play::guard(cx, self)?;
        for react in cx.registry.features().filter_map(|it| it.after_move) {
            let reaction = react(cx, &turn)?;
            let has_acted = reaction.game.is_some();
            outcome = outcome.then(reaction);
            // If the hook played a move, as a plan does, every hook has since run for the new turn.
            if has_acted && self.is_outdated(cx)? {
                break;
            }
        }
        Ok(outcome)
    }

    fn is_outdated(&self, cx: &Context) -> Result<bool> {
        let sql = "SELECT revision != ? FROM games WHERE id = ?";
        Ok(cx.db.one(sql, (self.game.revision, self.id), value)?)
    }
}

/// Sets the timers afresh in each game that waits for `player`.
pub fn reset_timers(cx: &Context, player: PlayerId, except: Option<GameId>) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    for seat in seats::running_of(cx, player)? {
        if seat.my_turn && Some(seat.game) != except {
            let stored = StoredGame::load(cx, seat.game)?;
            outcome = outcome.then(stored.save_and_notify(cx, Outcome::default())?);
        }
    }
    outcome.game = None;
    Ok(outcome)
}

/// Plays a legal move for the side to move. Every move, whoever chose it, comes through here.
pub fn make_move(cx: &Context, mut stored: StoredGame, played: Move) -> Result<Outcome> {
    let mover = stored.game.turn();
    if let Some(ending) = stored.game.play(played, cx.now) {
        return ending::finish_after(cx, stored, ending, Some(mover), |view| view.last_move());
    }
    stored.credit_absences(cx)?;
    stored.save_and_notify(cx, stored.announce_turn(cx, |view| view.last_move())?)
}

//! Carrying a change to a running game through: storing it, posting it and telling the features.

use super::{StoredGame, ending, fair_play, held_board, seats};
use crate::chess::Move;
use crate::db::{Sql, value};
use crate::game::{Ending, Game, Reason};
use crate::protocol::{GameId, Outcome, PlayerId, Result, text};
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

/// Sets the timers of one game afresh.
pub const RESET_JOB: &str = "reset_timers";

/// Sets the timers afresh in each game that waits for `player`.
pub fn reset_timers(cx: &Context, player: PlayerId, except: Option<GameId>) -> Result<Outcome> {
    let mut waiting = seats::running_of(cx, player)?;
    waiting.retain(|seat| seat.my_turn && Some(seat.game) != except);
    cx.for_each(RESET_JOB, waiting.iter().map(|seat| seat.game.0))
}

pub fn reset_timers_of(cx: &Context, game: i64) -> Result<Outcome> {
    let stored = StoredGame::load(cx, GameId(game))?;
    match stored.game.ending {
        None => stored.save_and_notify(cx, Outcome::default()),
        Some(_) => Ok(Outcome::default()),
    }
}

/// Plays a legal move for the side to move. Every move, whoever chose it, comes through here.
pub fn make_move(cx: &Context, mut stored: StoredGame, played: Move) -> Result<Outcome> {
    let mover = stored.game.turn();
    if let Some(ending) = stored.game.play(played, cx.now) {
        return ending::finish_after(cx, stored, ending, Some(mover), |view| view.last_move());
    }
    if stored.game.line.moves().len() >= Game::MOST_PLIES {
        let ending = Ending::without_winner(Reason::Adjudicated);
        return ending::finish_after(cx, stored, ending, Some(mover), |view| {
            text!(
                "{} A game is drawn once it is {} moves long.",
                view.last_move(),
                Game::MOST_PLIES / 2
            )
        });
    }
    stored.credit_absences(cx)?;
    let news = match held_board::hold(cx, &mut stored) {
        Some(held) => held,
        None => stored.announce_turn(cx, |view| view.last_move())?,
    };
    stored.save_and_notify(cx, news)
}

//! A live game whose players are all on its web page. Chat could not keep up with its moves, so it
//! gets a board only now and then, or when a player's page does not show their turn.

use std::time::Duration;

use super::StoredGame;
use crate::game::Notice;
use crate::protocol::{GameId, Outcome, Result};
use crate::runtime::Context;
use crate::time::{Moment, SECOND};

/// Posts the board that was held back.
pub const BOARD_JOB: &str = "page_board";

/// How long a page has to show a turn before its player is pinged in chat instead.
const LONGEST_WAIT: Duration = SECOND.saturating_mul(2);
/// Well above the five seconds for each message that Synapse allows by default.
const BOARD_INTERVAL: Duration = SECOND.saturating_mul(30);

/// Leaves it to the pages to show the turn that has just begun. `None` if chat must show it.
pub(super) fn hold(cx: &Context, stored: &mut StoredGame) -> Option<Outcome> {
    let is_person = stored.is_person(stored.game.turn());
    let is_held = stored.is_played_on_page && stored.game.is_live() && !stored.game.is_paused();
    let clock = stored.game.clock.as_mut().filter(|_| is_held)?;
    let due = if is_person {
        clock.await_page(cx.now, cx.now + LONGEST_WAIT);
        cx.now + LONGEST_WAIT
    } else {
        clock.stop_awaiting(Notice::PageShown, cx.now);
        next_board(stored.started, cx.now)
    };
    Some(Outcome::default().job(BOARD_JOB, stored.id.0, Some(due)))
}

/// Whether the live clock of the side to move may be waiting for them to see the position.
pub fn awaits_showing(stored: &StoredGame) -> bool {
    let is_running = stored.game.is_live() && stored.game.ending.is_none();
    is_running && !stored.game.is_paused() && notice(stored) != Some(Notice::PageShown)
}

/// Starts the clock of the side to move, whose page shows the position.
pub fn note_shown(cx: &Context, mut stored: StoredGame) -> Result<Outcome> {
    let (was_held, awaits) = (
        notice(&stored) == Some(Notice::PageAwaited),
        awaits_showing(&stored),
    );
    let Some(clock) = stored.game.clock.as_mut().filter(|_| awaits) else {
        return Ok(Outcome::default());
    };
    clock.stop_awaiting(Notice::PageShown, cx.now);
    let due = was_held.then(|| next_board(stored.started, cx.now));
    Ok(stored.save(cx)?.job(BOARD_JOB, stored.id.0, due))
}

pub fn post_board(cx: &Context, id: i64) -> Result<Outcome> {
    let mut stored = StoredGame::load(cx, GameId(id))?;
    let is_running = stored.game.ending.is_none();
    let Some(clock) = stored.game.clock.as_mut().filter(|_| is_running) else {
        return Ok(Outcome::default());
    };
    match clock.notice() {
        Notice::InChat => return Ok(Outcome::default()),
        Notice::PageShown => {}
        Notice::PageAwaited => clock.stop_awaiting(Notice::InChat, cx.now),
    }
    // A takeback may have left no move to name.
    let has_moves = !stored.game.line.moves().is_empty();
    let board = stored.announce_turn(cx, |view| has_moves.then(|| view.last_move()).into())?;
    Ok(stored.save(cx)?.then(board))
}

fn notice(stored: &StoredGame) -> Option<Notice> {
    stored.game.clock.as_ref().map(|clock| clock.notice())
}

/// The next whole number of intervals after the game `started`.
fn next_board(started: Moment, now: Moment) -> Moment {
    let passed = now.since(started).as_secs() / BOARD_INTERVAL.as_secs();
    started + Duration::from_secs((passed + 1) * BOARD_INTERVAL.as_secs())
}

//! The buttons that stand in for typed commands under a game's board.

use super::StoredGame;
use super::options::AT;
use crate::protocol::{Button, Result};
use crate::runtime::{Context, sessions};

/// Asks for a move in writing.
pub fn type_a_move(stored: &StoredGame) -> Button {
    let button = Button::asking("Type a move", format!("move game:{}", stored.id));
    button.guard(AT, stored.game.revision)
}

/// Gives a sign-in link, where there is a web board and the player to move has no session.
pub fn sign_in(cx: &Context, stored: &StoredGame) -> Result<Option<Button>> {
    let mover = stored.player(stored.game.turn()).id;
    let is_needed = cx.web.url().is_some() && !sessions::is_signed_in(cx, mover)?;
    Ok(is_needed.then(|| Button::shortcut("Play in a browser", format!("web game:{}", stored.id))))
}

/// The ways to end a game or play again, where a player may have no commands to type.
pub fn without_commands(stored: &StoredGame) -> Vec<Button> {
    let button = |label, command| Button::shortcut(label, format!("{command} game:{}", stored.id));
    if !is_reply_only(stored) {
        return Vec::new();
    }
    if stored.game.ending.is_some() {
        return vec![button("Rematch", "rematch")];
    }
    let claim = (stored.game.clock.is_some()).then(|| button("Claim on time", "claim"));
    let always = [button("Draw", "draw"), button("Resign", "resign")];
    let guarded = |button: Button| button.guard(AT, stored.game.revision);
    always.into_iter().chain(claim).map(guarded).collect()
}

/// For a reply-only chat, where the latest board may never have been posted.
pub fn show_the_board(stored: &StoredGame) -> Option<Button> {
    let command = format!("board game:{}", stored.id);
    is_reply_only(stored).then(|| Button::shortcut("Show the board", command))
}

fn is_reply_only(stored: &StoredGame) -> bool {
    stored.import.is_none() && stored.seats.find(|seat| seat.place.reply_only).is_some()
}

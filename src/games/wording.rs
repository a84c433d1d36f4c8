//! The sentence that says how a game ended.

use super::StoredGame;
use crate::chess::Color;
use crate::game::{Ending, Reason};
use crate::protocol::{Text, text, with_halves};

/// How a finished game ended, with `name` giving each player's name.
pub fn outcome_in_words(stored: &StoredGame, name: impl Fn(Color) -> Text) -> Text {
    let Some(ending @ Ending { winner, reason }) = stored.game.ending else {
        return Text::default();
    };
    let (turn, line) = (stored.game.turn(), &stored.game.line);
    let (winner_name, loser) = (winner.map(&name), winner.map(|winner| name(!winner)));
    let (white, black) = (name(Color::White), name(Color::Black));
    let draw = |ground: &str| text!("{} and {} draw{}", white.clone(), black.clone(), ground);
    let imposed = line.verdict().is_some();
    let cause = match reason {
        Reason::Checkmate => text!("*Checkmate!* {} beats {}", winner_name, loser),
        Reason::Resignation if stored.is_forfeit() => {
            text!("{} wins by forfeit against {}, unrated", winner_name, loser)
        }
        Reason::Resignation => text!("{} resigned, so {} wins", loser, winner_name),
        Reason::Timeout if winner.is_some() && !stored.game.begun => text!(
            "{} made no first move in time, so {} wins by forfeit, unrated",
            loser,
            winner_name
        ),
        Reason::Timeout if winner.is_some() => {
            text!("{} ran out of time, so {} wins", loser, winner_name)
        }
        Reason::Timeout if line.position().can_mate(!turn) => text!(
            "{} ran out of time, but no series of moves would let {} mate, so it is a draw",
            name(turn),
            name(!turn)
        ),
        Reason::Timeout => text!(
            "{} ran out of time, but {} has too little left to mate, so it is a draw",
            name(turn),
            name(!turn)
        ),
        Reason::Adjudicated if winner.is_some() => text!("{} won", winner_name),
        Reason::Stalemate => text!(
            "*Stalemate!* {} has no legal move and is not in check, so it is a draw",
            name(turn)
        ),
        Reason::Aborted => return text!("{} vs {} was aborted, with no result.", white, black),
        Reason::Unfinished => return text!("The record stops here, with no result."),
        Reason::Adjudicated => draw(""),
        Reason::Agreement => draw(" by agreement"),
        Reason::Repetition if imposed => draw(" by fivefold repetition"),
        Reason::Repetition => draw(" by threefold repetition"),
        Reason::FiftyMoves if imposed => draw(" after 75 moves with no capture or pawn move"),
        Reason::FiftyMoves => draw(" by the fifty-move rule"),
        Reason::InsufficientMaterial if imposed => {
            draw(" by insufficient material, since neither can mate")
        }
        Reason::InsufficientMaterial => draw(", since no series of moves leads to mate"),
    };
    text!("{}: *{}*.", cause, with_halves(ending.result()))
}

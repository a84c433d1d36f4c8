//! The commands of a game that has started: moves, offers, endings and boards.

mod board;
mod ending;
mod moves;
mod offers;

mod tap;

use crate::games::{question, seats, shown};
use crate::runtime::{Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Playing,
    commands: &[
        moves::MOVE,
        board::BOARD,
        offers::DRAW,
        offers::TAKEBACK,
        ending::RESIGN,
        ending::ABORT,
        tap::TAP,
    ],
    suggesters: &[("move", moves::suggest), ("game", question::suggest)],
    overhear: Some(moves::overhear),
    after_command: Some(|cx, call| {
        seats::clear_unseen_endings(cx, call.player.id)?;
        match call.concerned {
            // Their next move is likely to be its correction.
            Some(game) if call.has_refused_move => shown::note(cx, call, game)?,
            Some(game) => shown::forget_others(cx, call.player.id, game)?,
            None => {}
        }
        Ok(None)
    }),
    ..Feature::NONE
};

//! The computer at the board: its moves, its answers to offers, and `hint`.

mod hint;
mod reply;

use crate::games::computer;
use crate::runtime::{Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Playing,
    commands: &[hint::HINT],
    tasks: &[
        (computer::MOVE_TASK, reply::think),
        (reply::DRAW_TASK, reply::consider_draw),
        (hint::TASK, hint::think),
    ],
    after_move: Some(reply::after_move),
    after_offer: Some(reply::after_offer),
    after_end: Some(hint::forget),
    game_view: Some(hint::view),
    ..Feature::NONE
};

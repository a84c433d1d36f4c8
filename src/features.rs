//! Everything that the bot can do. A feature owns its commands, its SQL, its wording and its jobs.

mod admin;
mod block;
mod challenge;
mod clocks;
mod codes;
mod computer;
mod explore;
mod fair_play;
mod files;
mod help;
mod inbox;
mod leaderboard;
mod link;
mod notes;
pub mod openings;
mod paging;
mod plan;
mod play;
mod privacy;
mod private;
mod profile;
pub mod puzzle;
mod ratings;
mod reminders;
mod replay;
mod review;
mod rules;
mod season;
mod sequence;
mod settings;
#[cfg(test)]
mod testing;
mod tournament;
mod vacation;
mod vote;
mod words;

pub use play::replay_running_games;

use crate::runtime::Registry;

/// In the order of `help`, which is also the order in which their hooks run.
pub const REGISTRY: Registry = Registry(&[
    challenge::FEATURE,
    play::FEATURE,
    computer::FEATURE,
    fair_play::FEATURE,
    inbox::FEATURE,
    clocks::FEATURE,
    vacation::FEATURE,
    reminders::FEATURE,
    files::FEATURE,
    replay::FEATURE,
    leaderboard::FEATURE,
    profile::FEATURE,
    season::FEATURE,
    ratings::FEATURE,
    plan::FEATURE,
    explore::FEATURE,
    notes::FEATURE,
    settings::FEATURE,
    block::FEATURE,
    link::FEATURE,
    privacy::FEATURE,
    vote::FEATURE,
    tournament::FEATURE,
    admin::FEATURE,
    review::FEATURE,
    puzzle::FEATURE,
    rules::FEATURE,
    help::FEATURE,
]);

//! Everything that the bot can do. A feature owns its commands, its tables, its wording and its
//! jobs, and imports no other feature.

mod admin;
mod block;
mod challenge;
mod clocks;
mod computer;
mod delivery;
mod diagram;
mod files;
mod help;
mod inbox;
mod ladder;
mod link;
mod notes;
mod plan;
mod play;
mod privacy;
pub mod puzzle;
mod ratings;
mod reminders;
mod replay;
mod review;
mod roles;
mod rules;
mod settings;
mod team_match;
mod tournament;
mod vacation;
mod vote;
mod web;

use crate::runtime::Registry;

/// Hooks run in this order, but none may rely on another having run.
pub const REGISTRY: Registry = Registry {
    features: &[
        challenge::FEATURE,
        play::FEATURE,
        web::FEATURE,
        computer::FEATURE,
        inbox::FEATURE,
        clocks::FEATURE,
        delivery::FEATURE,
        vacation::FEATURE,
        reminders::FEATURE,
        files::FEATURE,
        replay::FEATURE,
        ratings::FEATURE,
        plan::FEATURE,
        notes::FEATURE,
        settings::FEATURE,
        block::FEATURE,
        link::FEATURE,
        privacy::FEATURE,
        vote::FEATURE,
        tournament::FEATURE,
        ladder::FEATURE,
        team_match::FEATURE,
        admin::FEATURE,
        roles::FEATURE,
        review::FEATURE,
        puzzle::FEATURE,
        diagram::FEATURE,
        rules::FEATURE,
        help::FEATURE,
    ],
    after_outage: clocks::after_outage,
};

//! What several features know about players and communities. It has no commands.

pub mod access;
pub mod admin_log;
pub mod bars;
pub mod blocks;
pub mod channels;
pub mod codes;
pub mod defaults;
pub mod events;
pub mod ladder;
pub mod leaderboard;
pub mod openings;
pub mod pings;
pub mod preferences;
pub mod ratings;
pub mod roles;
pub mod vacations;
pub mod web;

use crate::identity::Player;
use crate::protocol::{AccountId, PlayerId, Result};
use crate::runtime::Context;

/// What is held here on the player `?1`, besides [`ratings::EXPORT`].
pub const EXPORT: &[(&str, &str)] = &[
    admin_log::EXPORT,
    bars::EXPORT,
    blocks::EXPORT,
    codes::EXPORT,
    ladder::EXPORT,
    ladder::EXPORT_CHALLENGES,
    pings::EXPORT,
    preferences::EXPORT,
    roles::EXPORT,
    vacations::EXPORT,
];

pub const ERASE: &[&str] = &[
    admin_log::ERASE,
    bars::ERASE,
    blocks::ERASE,
    blocks::ERASE_KEPT,
    codes::ERASE,
    ladder::ERASE,
    ladder::ERASE_CHALLENGES,
    pings::ERASE,
    preferences::ERASE,
    vacations::ERASE,
];

/// Takes a player who is about to be deleted off the leaderboards and out of their roles, and keeps
/// the blocks on them.
pub fn before_erase(cx: &Context, player: &Player) -> Result<()> {
    ratings::set_listed(cx, player.id, false)?;
    roles::take_all(cx, player)?;
    blocks::keep(cx, player)
}

/// Moves what is `from`'s to `to`, once the seats of their games have changed hands.
pub fn transfer(cx: &Context, from: PlayerId, to: PlayerId, only: Option<AccountId>) -> Result<()> {
    blocks::transfer(cx, from, to)?;
    ladder::transfer(cx, from, to, only)?;
    preferences::transfer(cx, from, to)?;
    vacations::transfer(cx, from, to)?;
    ratings::transfer(cx, from, to, only)
}

//! Who is barred from starting games in a community.
//!
//! A bar is on each account that they had then, and holds for whoever has any of those, so that
//! it outlasts linking, unlinking and the deletion of their data.

use super::{ladder, ratings};
use crate::db::{Sql, value};
use crate::identity::{Place, Player};
use crate::protocol::{Code, CommunityId, Result, Text, text};
use crate::runtime::Context;

const MOST_LISTED: usize = 15;
/// Why somebody who is barred has no line on a leaderboard.
pub const NOT_RANKED: &str = "You are not ranked while you are barred here.";

pub const EXPORT: (&str, &str) = (
    "bars",
    "SELECT DISTINCT community FROM bars JOIN accounts ON id = account
     WHERE player = ?1",
);

pub const ERASE: &str = "UPDATE bars SET account = NULL WHERE account IN (SELECT id FROM accounts
     WHERE player = ?1)";

pub fn add(cx: &Context, community: CommunityId, player: &Player) -> Result<()> {
    let sql = "SELECT coalesce(max(number), 0) + 1 FROM bars WHERE community = ?";
    let number: i64 = cx.db.one(sql, [community], value)?;
    for account in &player.accounts {
        let row = (
            community,
            account.fingerprint(community),
            account.id,
            number,
        );
        cx.db.run("INSERT INTO bars VALUES (?, ?, ?, ?)", row)?;
    }
    ladder::remove(cx, community, player.id)?;
    ratings::rerank(cx, player.id)
}

pub fn remove(cx: &Context, community: CommunityId, player: &Player) -> Result<()> {
    for account in &player.accounts {
        let sql = "DELETE FROM bars WHERE community = ? AND fingerprint = ?";
        cx.db
            .run(sql, (community, account.fingerprint(community)))?;
    }
    ratings::rerank(cx, player.id)
}

/// Lifts the bar with this number on somebody who has deleted their data, if there is one.
pub fn remove_numbered(cx: &Context, community: CommunityId, number: i64) -> Result<bool> {
    let sql = "DELETE FROM bars WHERE community = ? AND number = ? AND account IS NULL";
    Ok(cx.db.run(sql, (community, number))? > 0)
}

pub fn is_barred(cx: &Context, community: CommunityId, player: &Player) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT * FROM bars WHERE community = ? AND fingerprint = ?)";
    for account in &player.accounts {
        if (cx.db).one(sql, (community, account.fingerprint(community)), value)? {
            return Ok(true);
        }
    }
    Ok(false)
}

pub fn ensure_neither(
    cx: &Context,
    place: &Place,
    asker: &Player,
    other: Option<&Player>,
) -> Result<()> {
    let Some(community) = place.community else {
        return Ok(());
    };
    if is_barred(cx, community, asker)? {
        return Err(Code::NotAllowed.because(text!(
            "An admin has barred you from new games in the server or room where this would be \
             played. You can finish those that you have; for more, ask an admin there."
        )));
    }
    match other {
        // The asker may be in another community, which has no business knowing why.
        Some(other) if is_barred(cx, community, other)? => Err(Code::NotAllowed.because(text!(
            "{} can't start a game where this one would be played. Try someone else.",
            other
        ))),
        _ => Ok(()),
    }
}

/// Who is barred in `community`. Those with no name come first, since only this list has their
/// numbers.
pub fn in_words(cx: &Context, community: CommunityId) -> Result<Text> {
    let sql = "SELECT coalesce(players.name, format('%s number %d', ?2, number)) FROM bars
               LEFT JOIN accounts ON accounts.id = account LEFT JOIN players ON players.id = player
               WHERE community = ?1 GROUP BY coalesce(player, -number)
               ORDER BY players.name, number";
    let names: Vec<String> = cx.db.all(sql, (community, Player::ERASED), value)?;
    Ok(match names.is_empty() {
        true => text!("nobody."),
        false => Text::short_list(names.iter().map(Text::from), MOST_LISTED, "and").and("."),
    })
}

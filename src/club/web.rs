//! What a community shows on the web: its games to onlookers, and a page of its own.

use rand::distr::{Alphanumeric, SampleString};
use sha2::{Digest, Sha256};

use super::defaults::{setting, store};
use super::ratings;
use crate::db::{Sql, tuple};
use crate::identity::{Place, Player};
use crate::protocol::views::{ClubPage, Target};
use crate::protocol::{Audience, CommunityId, Result};
use crate::runtime::{Context, Subject};

/// What stands for somebody who chose `listed:no`, where their row cannot be left out.
pub const UNLISTED: &str = "Unlisted player";

/// 130 bits.
const KEY_LENGTH: usize = 22;

/// Whether anyone with a game's address may watch what is played in `place`.
pub fn allows_watching(cx: &Context, place: &Place) -> Result<bool> {
    let by_default = match cx.web.audience_of(place) {
        Audience::Private => return Ok(false),
        Audience::ClosedCommunity => false,
        Audience::Community => true,
    };
    Ok(watching(cx, place.community)?.unwrap_or(by_default))
}

/// What an admin has chosen, if one has.
pub fn watching(cx: &Context, community: Option<CommunityId>) -> Result<Option<bool>> {
    setting(cx, community, "watching")
}

pub fn set_watching(cx: &Context, community: CommunityId, allowed: bool) -> Result<()> {
    cx.web.changed(Subject::Visibility);
    store(cx, community, "watching", allowed)
}

/// Turning the page off forgets its address, so turning it on again gives a new one.
pub fn set_page(cx: &Context, community: CommunityId, is_on: bool) -> Result<()> {
    let fresh = || Alphanumeric.sample_string(&mut rand::rng(), KEY_LENGTH);
    let key = page_key(cx, community)?.unwrap_or_else(fresh);
    cx.web.changed(Subject::Visibility);
    store(cx, community, "page", is_on.then_some(key))
}

/// `None` unless there is a web board and the page is on.
pub fn page_url(cx: &Context, community: CommunityId) -> Result<Option<String>> {
    let parts = cx.web.url().zip(page_key(cx, community)?);
    Ok(parts.map(|(base, key)| format!("{base}/club/{community}-{key}")))
}

/// The community whose page is at `address`.
pub fn page_at(cx: &Context, address: &str) -> Result<Option<CommunityId>> {
    let parts = address.split_once('-');
    let Some((Ok(community), given)) = parts.map(|(id, key)| (id.parse().map(CommunityId), key))
    else {
        return Ok(None);
    };
    // Hashes are compared, so that the time taken says nothing about the key.
    let is_right = |key: &String| Sha256::digest(key) == Sha256::digest(given);
    Ok(page_key(cx, community)?.filter(is_right).map(|_| community))
}

/// What its server or room is called, if that is known.
pub fn title(cx: &Context, community: CommunityId) -> Result<Option<String>> {
    let sql = "SELECT platform, key FROM community_keys WHERE community = ?";
    let keys = cx.db.all(sql, [community], tuple)?;
    Ok(keys
        .into_iter()
        .find_map(|(platform, key)| cx.web.name_of(platform, key)))
}

/// What a club's page calls `player`, and the link to their profile if they have one.
pub fn name_of(cx: &Context, player: &Player) -> Result<(String, Option<Target>)> {
    let profile = Target::Page(ClubPage::Player(player.id));
    Ok(match ratings::is_listed(cx, player.id)? {
        true => (player.name.clone(), Some(profile)),
        false if player.name == Player::ERASED => (player.name.clone(), None),
        false => (UNLISTED.into(), None),
    })
}

fn page_key(cx: &Context, community: CommunityId) -> Result<Option<String>> {
    Ok(setting(cx, Some(community), "page")?.flatten())
}

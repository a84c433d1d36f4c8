//! The channels in which games may start. A rule covers a channel with all its threads.

use serde::{Deserialize, Serialize};

use super::defaults::{setting, store};
use crate::db::{Sql, value};
use crate::identity::Place;
use crate::protocol::{Code, CommunityId, Result, Text, text};
use crate::runtime::Context;

/// The setting that says whether a channel with no rule is open.
const ELSEWHERE: &str = "elsewhere";

const MOST_LISTED: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    Open,
    Closed,
    /// Opens this channel and closes every other.
    Only,
    Everywhere,
}

pub fn set(cx: &Context, community: CommunityId, here: &Place, rule: Rule) -> Result<()> {
    let afresh = matches!(rule, Rule::Only | Rule::Everywhere);
    let sql = "DELETE FROM channel_rules WHERE EXISTS (
                   SELECT * FROM places WHERE id = channel_rules.place AND community = ?1
                   AND (?2 OR platform = ?3 AND channel = ?4))";
    let scope = (community, afresh, here.platform, &here.address.channel);
    cx.db.run(sql, scope)?;
    if afresh {
        store(cx, community, ELSEWHERE, rule == Rule::Everywhere)?;
    }
    if rule != Rule::Everywhere {
        let sql = "INSERT INTO channel_rules VALUES (?, ?)";
        cx.db.run(sql, (here.id, rule != Rule::Closed))?;
    }
    Ok(())
}

pub fn ensure_open(cx: &Context, place: &Place) -> Result<()> {
    let Some(community) = place.community else {
        return Ok(());
    };
    let sql = "SELECT channel_rules.open FROM channel_rules CROSS JOIN places ON id = place
               WHERE platform = ? AND channel = ?";
    let rule = (cx.db).maybe(sql, (place.platform, &place.address.channel), value)?;
    if rule.or(setting(cx, Some(community), ELSEWHERE)?) != Some(false) {
        return Ok(());
    }
    let mut open = ruled(cx, community, true)?;
    open.retain(|other| other.is_visible_from(place));
    let advice = match open.is_empty() {
        true => text!("Ask one of them where to play."),
        false => text!("Try {}.", listed(&open, "or")),
    };
    Err(Code::NotAllowed.because(text!(
        "The admins have closed {} to new games. {}",
        link(place),
        advice
    )))
}

/// Where games may start in `community`.
pub fn in_words(cx: &Context, community: CommunityId) -> Result<Text> {
    let elsewhere = setting(cx, Some(community), ELSEWHERE)?.unwrap_or(true);
    let exceptions = listed(&ruled(cx, community, !elsewhere)?, "and");
    Ok(match (elsewhere, exceptions.is_empty()) {
        (true, true) => text!("games may start in any."),
        (true, false) => text!("games may start in any but {}.", exceptions),
        (false, true) => text!("all are closed. `/admin open` opens this one."),
        (false, false) => text!("games may start only in {}.", exceptions),
    })
}

/// A link to the channel itself, even from one of its threads.
pub fn link(place: &Place) -> Text {
    let mut channel = place.clone();
    channel.address.thread = None;
    channel.link()
}

fn ruled(cx: &Context, community: CommunityId, open: bool) -> Result<Vec<Place>> {
    let sql = "SELECT places.* FROM channel_rules CROSS JOIN places ON id = place
               WHERE community = ? AND channel_rules.open = ? ORDER BY id";
    Ok(cx.db.all(sql, (community, open), Place::from_row)?)
}

fn listed(places: &[Place], conjunction: &str) -> Text {
    Text::short_list(places.iter().map(link), MOST_LISTED, conjunction)
}

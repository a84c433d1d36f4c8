//! A community's settings, such as the terms of a challenge that names none.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::chess::notation::Letters;
use crate::db::{Json, Sql, value};
use crate::game::Control;
use crate::identity::Place;
use crate::protocol::{CommunityId, Result};
use crate::runtime::Context;

// The keys under which the settings are stored.
pub const TIME: &str = "time";
pub const RATED: &str = "rated";
pub const CLAIM: &str = "claim";
pub const BOARDS: &str = "boards";
pub const LANGUAGE: &str = "language";

pub struct Defaults {
    pub control: Option<Control>,
    pub rated: bool,
    /// A timeout must be claimed.
    pub claim: bool,
}

impl Defaults {
    pub fn of(cx: &Context, place: &Place) -> Result<Self> {
        let between_friends = place.small || place.community.is_none();
        Ok(Self {
            control: setting(cx, place.community, TIME)?.unwrap_or(Some(Control::USUAL)),
            rated: setting(cx, place.community, RATED)?.unwrap_or(true),
            claim: setting(cx, place.community, CLAIM)?.unwrap_or(between_friends),
        })
    }
}

/// Whether every board of a game in `place` keeps its picture when the next one comes.
pub fn keeps_boards(cx: &Context, place: &Place) -> Result<bool> {
    Ok(setting(cx, place.community, BOARDS)?.unwrap_or(false))
}

/// The language whose piece letters are offered to those in `place` who have chosen none.
pub fn language(cx: &Context, place: &Place) -> Result<Letters> {
    let name: Option<String> = setting(cx, place.community, LANGUAGE)?;
    Ok(name.as_deref().and_then(Letters::named).unwrap_or_default())
}

pub(super) fn setting<T: DeserializeOwned>(
    cx: &Context,
    community: Option<CommunityId>,
    key: &str,
) -> Result<Option<T>> {
    let sql = "SELECT value FROM community_settings WHERE community = ? AND key = ?";
    let found = cx.db.maybe(sql, (community, key), value)?;
    Ok(found.map(|Json(value)| value))
}

pub fn store(cx: &Context, community: CommunityId, key: &str, value: impl Serialize) -> Result<()> {
    let sql = "REPLACE INTO community_settings VALUES (?, ?, ?)";
    cx.db.run(sql, (community, key, Json(value)))?;
    Ok(())
}

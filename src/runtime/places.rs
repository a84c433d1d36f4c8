//! What an adapter learns or asks about places, apart from requests and deliveries.

use anyhow::Result;
use rusqlite::Connection;

use super::{Context, Hub, outbox};
use crate::db::{Sql, value};
use crate::identity::{Place, PlaceKind};
use crate::protocol::{Address, Platform};

/// What we can no longer reach, in the platform's own ids.
pub enum Gone {
    Community(String),
    Channel(String),
    Thread { channel: String, thread: String },
}

impl Hub {
    /// Parks the places of running games in what is `gone`, so that their clocks stop without
    /// waiting for a post to be refused. For a thread of ours, a fresh board goes to its channel.
    pub async fn park_places(
        &self,
        platform: Platform,
        gone: Gone,
        reason: &'static str,
    ) -> Result<()> {
        let write = move |cx: &Context| {
            let sql = "SELECT EXISTS (SELECT * FROM seats WHERE place = ? AND running = 1)";
            for place in places_in(cx.db, platform, &gone)? {
                if place.parked.is_none() && cx.db.one(sql, [place.id], value)? {
                    outbox::park(cx, place.id, reason)?;
                }
                if matches!(gone, Gone::Thread { .. }) && place.kind == PlaceKind::Ours {
                    Place::settle_thread(cx.db, place.id, None)?;
                    Place::probe_soon(cx.db, platform, &place.address.channel)?;
                }
            }
            Ok(())
        };
        self.writer.write(write).await
    }

    /// Tries the parked places in what was `gone` again, once we can reach it.
    pub async fn probe_places(&self, platform: Platform, gone: Gone) -> Result<()> {
        let write = move |cx: &Context| {
            let places = places_in(cx.db, platform, &gone)?;
            for place in places.iter().filter(|place| place.parked.is_some()) {
                Place::probe_soon(cx.db, platform, &place.address.channel)?;
            }
            Ok(())
        };
        self.writer.write(write).await
    }

    /// Carries all that was in the channel `old` to `new`, which replaces it.
    pub async fn relocate(&self, platform: Platform, old: String, new: String) -> Result<()> {
        let write = move |cx: &Context| Ok(Place::relocate(cx.db, platform, &old, &new)?);
        self.writer.write(write).await
    }

    /// The platform's ids of the communities that have a running game in a place that is not parked.
    pub async fn communities_with_games(&self, platform: Platform) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT community_key FROM places INDEXED BY busy_places
                   WHERE platform = ? AND running_seats > 0
                     AND community_key IS NOT NULL AND parked_at IS NULL";
        self.read(move |cx| Ok(cx.db.all(sql, [platform], value)?))
            .await
    }

    /// See [`crate::protocol::Venue::reply_only`].
    pub async fn is_reply_only(&self, platform: Platform, address: Address) -> Result<bool> {
        let found = self.read(move |cx| Ok(Place::find(cx.db, platform, &address)?));
        Ok(found.await?.is_some_and(|place| place.reply_only))
    }
}

fn places_in(db: &Connection, platform: Platform, gone: &Gone) -> rusqlite::Result<Vec<Place>> {
    match gone {
        Gone::Community(key) => {
            let sql = "SELECT * FROM places WHERE platform = ? AND community_key = ?";
            db.all(sql, (platform, key), Place::from_row)
        }
        Gone::Channel(channel) => {
            let sql = "SELECT * FROM places WHERE platform = ? AND channel = ?";
            db.all(sql, (platform, channel), Place::from_row)
        }
        Gone::Thread { channel, thread } => {
            let sql = "SELECT * FROM places WHERE platform = ? AND channel = ? AND thread = ?";
            db.all(sql, (platform, channel, thread), Place::from_row)
        }
    }
}

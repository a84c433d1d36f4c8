//! What an adapter learns or asks about places, apart from requests and deliveries.

use anyhow::Result;
use rusqlite::Connection;

use super::{Context, Hub};
use crate::db::Sql;
use crate::identity::{Place, PlaceKind};
use crate::protocol::{Address, Platform};

/// What we can no longer reach, in the platform's own ids.
pub enum Gone {
    Community(String),
    Channel(String),
    Thread { channel: String, thread: String },
}

impl Hub {
    /// Parks the places in what is `gone`, without waiting for a post to be refused there. As
    /// after a refusal, the posts of a thread of ours go to its channel instead.
    pub async fn lose(&self, platform: Platform, gone: Gone, reason: &'static str) -> Result<()> {
        let write = move |cx: &Context| {
            for place in places_in(cx.db, platform, &gone)? {
                if matches!(gone, Gone::Thread { .. }) && place.kind == PlaceKind::Ours {
                    Place::settle_thread(cx.db, place.id, None)?;
                } else if place.parked.is_none() {
                    Place::park(cx.db, place.id, reason, cx.now)?;
                }
            }
            Ok(())
        };
        self.writer.write(write).await
    }

    /// Tries the parked places of a community again, once it has taken us back.
    pub async fn regain(&self, platform: Platform, community: String) -> Result<()> {
        let write = move |cx: &Context| {
            let places = places_in(cx.db, platform, &Gone::Community(community))?;
            for place in places.iter().filter(|place| place.parked.is_some()) {
                Place::unpark(cx.db, place.id)?;
            }
            Ok(())
        };
        self.writer.write(write).await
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

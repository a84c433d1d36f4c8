//! What is known of a platform's limit on all that the bot sends.

use std::time::Duration;

use anyhow::Result;

use crate::db::{Sql, value};
use crate::protocol::{Memo, Platform};
use crate::runtime::{Context, Hub, memos};
use crate::time::{HOUR, Moment};

/// Its value is the time of the last refusal.
const MEMO: &str = "throttled";
/// A limit that was reached this recently is taken to be still in force.
const REMEMBERED_FOR: Duration = HOUR;

impl Context<'_> {
    /// Whether `platform` has lately made us wait before sending anything at all.
    pub fn is_throttled(&self, platform: Platform) -> rusqlite::Result<bool> {
        let last = memos::read(self.db, platform, MEMO)?;
        let last = last.and_then(|millis| millis.parse().ok()).map(Moment);
        Ok(last.is_some_and(|last| (last..last + REMEMBERED_FOR).contains(&self.now)))
    }
}

impl Hub {
    pub async fn note_throttled(&self, platform: Platform) {
        let memo = Memo {
            key: MEMO.into(),
            value: Some(self.now().0.to_string()),
            expires: None,
        };
        if let Err(error) = self.remember(platform, vec![memo]).await {
            tracing::error!("cannot record a rate limit: {error:#}");
        }
    }

    /// Whether a post waits that an adapter's own messages should give way to.
    pub async fn has_urgent_posts(&self, platform: Platform) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT * FROM outbox CROSS JOIN places ON places.id = place
                                  WHERE due <= ? AND platform = ? AND parked_at IS NULL)";
        self.read(move |cx| Ok(cx.db.one(sql, (cx.now, platform), value)?))
            .await
    }
}

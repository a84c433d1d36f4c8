//! The one task behind all the open pages that show the same thing. It reads the database when a
//! signal says that this has changed, and at no other time.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use tokio::sync::watch;

use super::failure::Failure;
use super::site::{Priority, Site};
use crate::protocol::Result;
use crate::runtime::{Context, Subject, locked};

/// Onlookers hear of a change this much later, so that the players hear first and a quick series of
/// changes costs one read.
const ONLOOKERS_DELAY: Duration = Duration::from_millis(100);
const RETRY_DELAY: Duration = Duration::from_secs(2);

/// The HTML that goes inside each of a page's elements, by id.
pub type Regions = BTreeMap<&'static str, String>;

/// Gives an update as JSON, or `None` once the page may no longer be seen.
type Read = dyn Fn(&Context) -> Result<Option<String>> + Send + Sync;

/// What a page follows.
pub struct Source {
    /// Sources with the same key must read the same.
    pub key: String,
    pub subjects: Vec<Subject>,
    pub priority: Priority,
    pub read: Arc<Read>,
}

/// What a page shows at one moment.
#[derive(Clone)]
pub enum Snapshot {
    NotYetRead,
    Read { json: Bytes, at: Instant },
    Gone,
}

#[derive(Default)]
pub struct Feeds(Mutex<HashMap<String, watch::Sender<Snapshot>>>);

/// The update for a page on which only some HTML changes.
pub fn of_regions(regions: &Regions) -> String {
    serde_json::json!({ "regions": regions }).to_string()
}

/// Only the latest snapshot is kept, so a slow reader skips some and costs no memory.
pub fn subscribe(site: &Arc<Site>, source: Source) -> watch::Receiver<Snapshot> {
    let mut feeds = locked(&site.feeds.0);
    if let Some(running) = feeds.get(&source.key) {
        return running.subscribe();
    }
    let (sender, receiver) = watch::channel(Snapshot::NotYetRead);
    feeds.insert(source.key.clone(), sender.clone());
    tokio::spawn(run(Arc::clone(site), source, sender));
    receiver
}

async fn run(site: Arc<Site>, source: Source, sender: watch::Sender<Snapshot>) {
    // Listening begins before the first read, so that no change falls between the two.
    let listener = site.hub.web().listen(source.subjects);
    loop {
        let (read, at) = (Arc::clone(&source.read), Instant::now());
        let json = move |cx: &Context, _: &Site| Ok(read(cx)?.map(Bytes::from));
        let has_failed = match site.read(source.priority, json).await {
            Ok(Some(json)) => {
                sender.send_replace(Snapshot::Read { json, at });
                false
            }
            Ok(None) | Err(Failure::NotFound) => {
                locked(&site.feeds.0).remove(&source.key);
                sender.send_replace(Snapshot::Gone);
                return;
            }
            Err(_) => true,
        };
        tokio::select! {
            () = listener.changed() => {}
            () = tokio::time::sleep(RETRY_DELAY), if has_failed => {}
            () = sender.closed() => {}
        }
        {
            // Checked under the lock, since a page may be subscribing at this moment.
            let mut feeds = locked(&site.feeds.0);
            if sender.is_closed() {
                feeds.remove(&source.key);
                return;
            }
        }
        if source.priority == Priority::Onlookers {
            tokio::time::sleep(ONLOOKERS_DELAY).await;
        }
    }
}

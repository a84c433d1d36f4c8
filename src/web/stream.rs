//! A feed as server-sent events. They are written here and not by axum, so that a thousand
//! onlookers share one copy of an update.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::failure::Failure;
use super::feed::{self, Snapshot, Source};
use super::limits::Client;
use super::site::{Priority, Site};

/// A page that hears nothing for much longer than this takes its connection for lost.
const PING_INTERVAL: Duration = Duration::from_secs(10);
/// An update goes out to onlookers spread over this time, so that no move waits behind all of them.
const SPREAD: Duration = Duration::from_millis(250);

struct Events {
    site: Arc<Site>,
    feed: watch::Receiver<Snapshot>,
    delay: Option<Duration>,
}

/// Sends what `source` shows now, and again after each change. `held` is dropped with the stream.
pub fn open(
    site: &Arc<Site>,
    client: Client,
    source: Source,
    held: impl Send + 'static,
) -> Result<Response, Failure> {
    let held = (site.limits.open_stream(client)?, held);
    let is_onlooker = source.priority == Priority::Onlookers;
    let mut events = Events {
        site: Arc::clone(site),
        feed: feed::subscribe(site, source),
        delay: is_onlooker.then(|| SPREAD.mul_f32(rand::random())),
    };
    events.feed.mark_changed();
    let parts = stream::unfold((events, held), async |(mut events, held)| {
        Some((stream::iter(events.next().await?), (events, held)))
    });
    let headers = [
        ("content-type", "text/event-stream"),
        // Asks nginx to pass each event on at once.
        ("x-accel-buffering", "no"),
    ];
    let body = Body::from_stream(parts.flatten().map(Ok::<_, Infallible>));
    Ok((headers, body).into_response())
}

impl Events {
    /// The parts of the next event, or `None` once the feed has ended.
    async fn next(&mut self) -> Option<Vec<Bytes>> {
        let Ok(changed) = timeout(PING_INTERVAL, self.feed.changed()).await else {
            return Some(vec!["event: ping\ndata: {}\n\n".into()]);
        };
        changed.ok()?;
        if let Some(delay) = self.delay {
            sleep(delay).await;
        }
        Some(match &*self.feed.borrow_and_update() {
            Snapshot::NotYetRead => Vec::new(),
            Snapshot::Gone => vec!["event: gone\ndata: {}\n\n".into()],
            Snapshot::Read { json, at } => {
                // Its clocks were read `age` milliseconds ago. The JSON has no line break.
                let (age, assets) = (at.elapsed().as_millis(), &self.site.assets.path);
                let start = format!(r#"data: {{"age":{age},"assets":"{assets}","update":"#);
                vec![start.into(), json.clone(), "}\n\n".into()]
            }
        })
    }
}

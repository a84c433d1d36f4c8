//! What the rest of the bot knows of the web board: its address, who is on a game's page, which
//! channels may be shown, and what has changed. None of it is stored.

mod signals;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Mutex, OnceLock};

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;

use self::signals::Signals;
pub use self::signals::{Listener, Subject};
use super::locked;
use crate::identity::{Place, PlaceKind, Player};
use crate::protocol::{Audience, GameId, Platform, PlayerId};

#[derive(Default)]
pub struct Web {
    url: OnceLock<String>,
    signals: Signals,
    /// How many pages of a game each of its players has open.
    open_pages: Mutex<HashMap<(GameId, PlayerId), usize>>,
    /// By channel. The adapters learn these afresh each time that they connect.
    audiences: Mutex<HashMap<(Platform, String), Audience>>,
    /// Likewise, by the platform's id for each community.
    names: Mutex<HashMap<(Platform, String), String>>,
    /// For the metrics: how often pages have read the database, and how many streams are open.
    pub reads: Counter,
    pub streams: Gauge,
}

impl Web {
    /// Says that the board is served at `url`, which does not end in a slash.
    pub fn turn_on(&self, url: String) {
        self.url.get_or_init(|| url);
    }

    /// `None` while there is no web board.
    pub fn url(&self) -> Option<&str> {
        self.url.get().map(String::as_str)
    }

    /// Has the pages that show `subject` read it again, once this transaction is committed.
    pub fn changed(&self, subject: Subject) {
        if self.url().is_some() {
            self.signals.queue(subject);
        }
    }

    pub(super) fn after_commit(&self) {
        self.signals.send_queued();
    }

    pub fn listen(&self, subjects: Vec<Subject>) -> Listener {
        self.signals.listen(subjects)
    }

    pub fn open_page(&self, game: GameId, player: PlayerId) {
        *locked(&self.open_pages).entry((game, player)).or_default() += 1;
    }

    pub fn close_page(&self, game: GameId, player: PlayerId) {
        if let Entry::Occupied(mut pages) = locked(&self.open_pages).entry((game, player)) {
            *pages.get_mut() -= 1;
            if *pages.get() == 0 {
                pages.remove();
            }
        }
    }

    pub fn is_on_page(&self, game: GameId, player: PlayerId) -> bool {
        locked(&self.open_pages).contains_key(&(game, player))
    }

    /// Notes who can read a channel now.
    pub fn set_audience(&self, platform: Platform, channel: &str, audience: Audience) {
        if self.url().is_none() {
            return;
        }
        let (key, mut audiences) = ((platform, channel.to_owned()), locked(&self.audiences));
        let before = match audience {
            Audience::Private => audiences.remove(&key),
            _ => audiences.insert(key, audience),
        };
        if before.unwrap_or(Audience::Private) != audience {
            self.signals.send(Subject::Visibility);
        }
    }

    /// Notes what a server or a room is called now.
    pub fn set_name(&self, platform: Platform, community: &str, name: &str) {
        if self.url().is_some() {
            locked(&self.names).insert((platform, community.into()), Player::tidy(name));
        }
    }

    pub fn name_of(&self, platform: Platform, community: String) -> Option<String> {
        let name = locked(&self.names).get(&(platform, community)).cloned();
        name.filter(|name| !name.is_empty())
    }

    pub fn audience_of(&self, place: &Place) -> Audience {
        let may_be_private = place.kind == PlaceKind::Thread && !place.open;
        match place.platform {
            _ if place.community.is_none() || may_be_private => Audience::Private,
            Platform::Console => Audience::Community,
            platform => {
                let key = (platform, place.address.channel.clone());
                let known = locked(&self.audiences).get(&key).copied();
                known.unwrap_or(Audience::Private)
            }
        }
    }
}

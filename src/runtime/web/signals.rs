//! Signals that name what has changed, so that an open page reads the database only then.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use tokio::sync::Notify;

use crate::protocol::{CommunityId, GameId, PlayerId};
use crate::runtime::locked;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Game(GameId),
    /// Their games, settings or sessions.
    Player(PlayerId),
    /// A game that is played in it.
    Community(CommunityId),
    /// What onlookers may see, anywhere.
    Visibility,
    /// A platform has gone out of reach or come back, which stops or starts clocks.
    Outages,
}

type Listeners = Mutex<HashMap<Subject, Vec<Arc<Notify>>>>;

#[derive(Default)]
pub struct Signals {
    /// Those of the open transaction. One that is rolled back costs a page a needless read.
    queued: Mutex<HashSet<Subject>>,
    listeners: Arc<Listeners>,
}

/// Hears of changes to some subjects for as long as it exists.
pub struct Listener {
    subjects: Vec<Subject>,
    notify: Arc<Notify>,
    listeners: Arc<Listeners>,
}

impl Signals {
    pub fn queue(&self, subject: Subject) {
        locked(&self.queued).insert(subject);
    }

    pub fn send_queued(&self) {
        let queued = std::mem::take(&mut *locked(&self.queued));
        queued.into_iter().for_each(|subject| self.send(subject));
    }

    pub fn send(&self, subject: Subject) {
        for notify in locked(&self.listeners).get(&subject).into_iter().flatten() {
            notify.notify_one();
        }
    }

    pub fn listen(&self, subjects: Vec<Subject>) -> Listener {
        let (notify, mut listeners) = (Arc::default(), locked(&self.listeners));
        for &subject in &subjects {
            let others = listeners.entry(subject).or_default();
            others.push(Arc::clone(&notify));
        }
        Listener {
            subjects,
            notify,
            listeners: Arc::clone(&self.listeners),
        }
    }
}

impl Listener {
    /// Returns at once if something has changed since it last returned.
    pub async fn changed(&self) {
        self.notify.notified().await;
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let mut listeners = locked(&self.listeners);
        for subject in &self.subjects {
            let others = listeners.entry(*subject).or_default();
            others.retain(|other| !Arc::ptr_eq(other, &self.notify));
            if others.is_empty() {
                listeners.remove(subject);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_listener_hears_once_of_its_own_subjects_and_only_after_the_commit() {
        let signals = Signals::default();
        let [own, other] = [1, 2].map(|id| Subject::Game(GameId(id)));
        let listener = signals.listen(vec![own, Subject::Outages]);
        let has_heard = || listener.changed().now_or_never().is_some();

        signals.send(other);
        signals.queue(own);
        signals.queue(Subject::Outages);
        assert!(!has_heard());
        signals.send_queued();
        assert_eq!([has_heard(), has_heard()], [true, false]);

        drop(listener);
        assert!(locked(&signals.listeners).is_empty());
    }
}

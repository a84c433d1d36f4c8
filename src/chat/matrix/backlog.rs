//! Order between rooms while catching up. A game's two players may sit in different rooms, and
//! their moves must be taken in the order in which they were sent.

use std::collections::HashMap;
use std::time::Duration;

use matrix_sdk::ruma::{OwnedRoomId, RoomId};
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

/// How long the other rooms wait for one to find its next command.
const MAX_WAIT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct BacklogOrder(watch::Sender<HashMap<OwnedRoomId, Progress>>);

#[derive(Clone, Copy)]
enum Progress {
    /// Looking for its next command. Other rooms wait for it until this deadline.
    Searching(Instant),
    /// Its next command has this `origin_server_ts`.
    Waiting(u64),
}

impl BacklogOrder {
    /// Call this for every room with a backlog before any of them starts on it.
    pub fn enter(&self, room: &RoomId) {
        self.set(room, Progress::Searching(Instant::now() + MAX_WAIT));
    }

    pub fn leave(&self, room: &RoomId) {
        self.0
            .send_if_modified(|rooms| rooms.remove(room).is_some());
    }

    /// Returns once no other room can have a command that was sent before `sent`.
    pub async fn wait(&self, room: &RoomId, sent: u64) {
        if !self.0.borrow().contains_key(room) {
            return;
        }
        self.set(room, Progress::Waiting(sent));
        let mut changes = self.0.subscribe();
        loop {
            let now = Instant::now();
            let ahead = |(other, progress): (&OwnedRoomId, &Progress)| match *progress {
                Progress::Searching(until) => (until > now).then_some(until),
                Progress::Waiting(theirs) => {
                    ((theirs, &**other) < (sent, room)).then_some(now + MAX_WAIT)
                }
            };
            let Some(until) = changes.borrow_and_update().iter().filter_map(ahead).min() else {
                return self.enter(room);
            };
            // Check again after a change or a timeout.
            let _ = timeout_at(until, changes.changed()).await;
        }
    }

    fn set(&self, room: &RoomId, progress: Progress) {
        self.0.send_modify(|rooms| {
            rooms.insert(room.to_owned(), progress);
        });
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn commands_pass_in_the_order_of_sending_and_a_stuck_room_is_not_waited_for() {
        let (order, taken) = (BacklogOrder::default(), RefCell::new(Vec::new()));
        let [quick, slow, stuck] =
            ["!quick:x", "!slow:x", "!stuck:x"].map(|id| RoomId::parse(id).unwrap());
        for room in [&quick, &slow, &stuck] {
            order.enter(room);
        }
        let read = async |room: &RoomId, pause, commands: [u64; 3]| {
            for sent in commands {
                tokio::time::sleep(Duration::from_secs(pause)).await;
                order.wait(room, sent).await;
                taken.borrow_mut().push(sent);
            }
            order.leave(room);
        };
        tokio::join!(read(&quick, 0, [2, 4, 6]), read(&slow, 3, [1, 3, 5]));
        assert_eq!(*taken.borrow(), [1, 2, 3, 4, 5, 6]);
    }
}

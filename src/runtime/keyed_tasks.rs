//! Tasks that run side by side, with at most one for each key.

use std::collections::HashMap;
use std::hash::Hash;

use tokio::task::{Id, JoinSet};

/// Dropping it aborts them all.
pub struct KeyedTasks<K> {
    tasks: JoinSet<()>,
    busy: HashMap<K, Id>,
}

impl<K: Eq + Hash> KeyedTasks<K> {
    pub fn new() -> Self {
        Self {
            tasks: JoinSet::new(),
            busy: HashMap::new(),
        }
    }

    /// Starts `task`, unless `key` has one already.
    pub fn start<F>(&mut self, key: K, task: impl FnOnce() -> F)
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let spawn = || self.tasks.spawn(task()).id();
        self.busy.entry(key).or_insert_with(spawn);
    }

    /// Waits until a task has ended or panicked, and frees its key. With none, it waits for ever.
    pub async fn one_has_ended(&mut self) {
        let Some(ended) = self.tasks.join_next_with_id().await else {
            return std::future::pending().await;
        };
        let ended = ended.map_or_else(|error| error.id(), |(id, ())| id);
        self.busy.retain(|_, id| *id != ended);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_key_has_one_task_at_a_time_and_a_panic_frees_it() {
        let (mut tasks, mut started) = (KeyedTasks::new(), 0);
        for _ in 0..2 {
            for _ in 0..3 {
                tasks.start("key", || {
                    started += 1;
                    async { panic!("in a task") }
                });
            }
            tasks.one_has_ended().await;
            assert!(tasks.tasks.is_empty());
        }
        assert_eq!(started, 2);
    }
}

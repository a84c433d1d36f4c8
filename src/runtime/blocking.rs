//! Work that blocks, such as a query or a drawing, kept from holding up other tasks.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};

/// Runs `work` on another thread, unless the caller is in no task and so has a thread to itself,
/// as the console does. There the two hand-overs would cost more than most queries.
pub async fn run<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    match tokio::task::try_id() {
        Some(_) => tokio::task::spawn_blocking(work).await?,
        None => guarded(work)?,
    }
}

/// Runs `work` here, and makes an error of a panic.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| anyhow!("it panicked"))
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    async fn stays_on_this_thread() -> bool {
        assert!(run::<()>(|| panic!("no")).await.is_err());
        run(|| Ok(thread::current().id())).await.unwrap() == thread::current().id()
    }

    #[tokio::test]
    async fn only_a_task_hands_its_work_over_and_a_panic_is_an_error_either_way() {
        assert!(stays_on_this_thread().await);
        assert!(!tokio::spawn(stays_on_this_thread()).await.unwrap());
    }
}

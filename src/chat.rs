//! The adapters. Each turns its platform's events into requests and delivers posts, and none
//! knows any feature.

pub mod console;
#[cfg(feature = "discord")]
pub mod discord;
#[cfg(feature = "matrix")]
pub mod matrix;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks `mutex` even if a task panicked while holding it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

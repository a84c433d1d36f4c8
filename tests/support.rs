//! What the integration tests share.

pub mod console;
#[cfg(target_os = "linux")]
pub mod crowd;
pub mod operator;
#[cfg(any(feature = "discord", feature = "matrix"))]
pub mod outbox;
pub mod rows;

use std::path::PathBuf;

/// A file among the public test data, which is kept outside the project.
pub fn corpus(name: &str) -> PathBuf {
    let folder = std::env::var_os("ROOKERY_CORPUS").expect("ROOKERY_CORPUS names the test data");
    PathBuf::from(folder).join(name)
}

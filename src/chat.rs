//! The adapters. Each turns its platform's events into requests and delivers posts, and none
//! knows any feature.

pub mod console;
#[cfg(feature = "discord")]
pub mod discord;
#[cfg(feature = "matrix")]
pub mod matrix;

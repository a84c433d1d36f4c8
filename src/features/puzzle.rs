//! `puzzle`: positions to solve move by move, with a rating of their own.

mod file;
mod import;

pub use import::import;

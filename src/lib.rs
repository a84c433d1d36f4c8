//! Rookery, a chess bot for Discord and Matrix.
//!
//! The bot is the `rookery` binary. As a library it offers its rules core, [`chess`], and its
//! boards, [`render`]. Their signatures name no other crate, though the values that the bot stores
//! implement serde's traits.

#![warn(missing_docs, unnameable_types)]
#![cfg_attr(
    not(all(feature = "discord", feature = "matrix")),
    allow(dead_code, reason = "parts of the protocol serve one platform only")
)]

mod app;
mod chat;
pub mod chess;
mod cli;
mod club;
mod config;
mod db;
mod decode;
mod engine;
mod features;
mod game;
mod games;
mod identity;
mod pairing;
mod protocol;
mod rating;
pub mod render;
mod runtime;
#[cfg(test)]
mod testing;
mod time;
mod web;

#[cfg(feature = "bench")]
#[doc(hidden)]
pub use app::{driver::Driver, fuzz};
#[doc(hidden)]
pub use cli::main;

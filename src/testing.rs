//! Three ways for a test to drive the features without an adapter.

mod bot;
mod chat;
mod room;

pub use bot::Bot;
pub use chat::{Chat, Mode};
pub use room::Room;

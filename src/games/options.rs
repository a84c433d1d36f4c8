//! The options that commands about a game share.

use crate::protocol::{Kind, Opt};

pub const GAME: Opt = Opt::new(
    "game",
    Kind::Number,
    "Which game, if there could be any doubt",
)
.suggested()
.recognised_by(|word| word.trim_start_matches('#').parse::<u32>().is_ok());

/// The revision of the game for which a button was made.
pub const AT: Opt = Opt::hidden("at", Kind::Number);

/// For a command whose words could begin with a number, so that only `#12` is a game.
pub const MARKED_GAME: Opt = GAME.recognised_by(|word| {
    word.strip_prefix('#')
        .is_some_and(|number| number.parse::<u32>().is_ok())
});

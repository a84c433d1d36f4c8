//! The options that commands about a game share.

use crate::protocol::{Opt, words};

pub const GAME: Opt<i64> = Opt::number("game", "Which game, if there could be any doubt")
    .suggested()
    .recognised_by(words::is_number);

/// The revision of the game for which a button was made.
pub const AT: Opt<i64> = Opt::number("at", "").hidden();

/// For a command whose words could begin with a number, so that only `#12` is a game.
pub const MARKED_GAME: Opt<i64> = GAME.recognised_by(|word| {
    word.strip_prefix('#')
        .is_some_and(|number| number.parse::<u32>().is_ok())
});

pub const FLIP: Opt<bool> = Opt::yes_no("flip", "Show it from the other side");

/// The offer for which a button was made.
pub const OFFER: Opt<i64> = Opt::number("offer", "").hidden();

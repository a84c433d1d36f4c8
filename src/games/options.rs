//! The options that commands about a game share.

use crate::protocol::{Extent, GameId, Opt, words};
use crate::runtime::Call;

/// Read through `pick`, since it is a number or a name.
pub const GAME: Opt<String> = Opt::text("game", "Which game: its number, or your opponent's name")
    .extent(Extent::NumberOrName)
    .suggested()
    .recognised_by(words::is_number);

/// The number in the `game` option, which a command may also declare as a number alone.
pub fn game_number(call: &Call) -> Option<GameId> {
    words::number(&call.args.as_typed(&GAME.spec)?).map(GameId)
}

/// The revision of the game for which a button was made.
pub const AT: Opt<i64> = Opt::number("at", "").hidden();

/// For a command whose words could begin with a number, so that only `#12` is a game.
pub const MARKED_GAME: Opt<String> = GAME.recognised_by(|word| {
    word.strip_prefix('#')
        .is_some_and(|number| number.parse::<u32>().is_ok())
});

pub const FLIP: Opt<bool> = Opt::yes_no("flip", "Show it from the other side");

/// The offer for which a button was made.
pub const OFFER: Opt<i64> = Opt::number("offer", "").hidden();

//! The options that commands about a game share.

use crate::decode::{CodePage, UnknownCodePage};
use crate::protocol::{Code, Extent, GameId, Opt, Result, text, words};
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

pub const ENCODING: Opt<String> = Opt::text(
    "encoding",
    "For a file that is not Unicode: its code page, such as windows-1251",
)
.extent(Extent::Word);

/// The one in the `encoding` option.
pub fn code_page(call: &Call) -> Result<Option<CodePage>> {
    let chosen = call
        .args
        .text(ENCODING)
        .map(str::parse::<CodePage>)
        .transpose();
    let unknown = |error: UnknownCodePage| {
        Code::BadArgument.because(text!(
            "I don't know that `encoding`: I {}.",
            error.to_string()
        ))
    };
    Ok(chosen.map_err(unknown)?.and_then(CodePage::if_legacy))
}

//! A game's address on the web: its number, and a signature that cannot be guessed.

use hmac::{Hmac, Mac};
use sha2::Sha256;

use crate::db::{Sql, tuple};
use crate::protocol::{GameId, Result};
use crate::runtime::Context;

/// "12-5f0c…", as it stands in a URL.
pub fn of(cx: &Context, game: GameId) -> Result<String> {
    let tag = signer(cx, game)?.finalize().into_bytes();
    let signature = u128::from_be_bytes(std::array::from_fn(|index| tag[index]));
    Ok(format!("{game}-{signature:032x}"))
}

/// The game at `address`, if that is one of ours.
pub fn read(cx: &Context, address: &str) -> Result<Option<GameId>> {
    let parts = address.split_once('-').and_then(|(game, signature)| {
        let signature = u128::from_str_radix(signature, 16).ok()?;
        Some((GameId(game.parse().ok()?), signature.to_be_bytes()))
    });
    let Some((game, signature)) = parts else {
        return Ok(None);
    };
    let checked = signer(cx, game)?.verify_truncated_left(&signature);
    Ok(checked.is_ok().then_some(game))
}

pub fn path(cx: &Context, game: GameId) -> Result<String> {
    Ok(format!("/game/{}", of(cx, game)?))
}

/// `None` while there is no web board.
pub fn url(cx: &Context, game: GameId) -> Result<Option<String>> {
    let url = |base| Ok(format!("{base}{}", path(cx, game)?));
    cx.web.url().map(url).transpose()
}

fn signer(cx: &Context, game: GameId) -> Result<Hmac<Sha256>> {
    // A restore gives numbers out again, but not the moments at which their games began.
    let sql =
        "SELECT secret, coalesce((SELECT started FROM games WHERE id = ?), 0) FROM web_secret";
    let (secret, started): (Vec<u8>, i64) = cx.db.one(sql, [game], tuple)?;
    Ok(Hmac::new_from_slice(&secret)?.chain_update(format!("game {game} {started}")))
}

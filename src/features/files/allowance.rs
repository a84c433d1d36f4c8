//! How much one person may import in a day. Reading is work, so it counts even when it brings in
//! no game.

use crate::db::{Sql, value};
use crate::protocol::{Code, Result, Text, text};
use crate::runtime::{Call, Context};
use crate::time::DAY;

/// This much text counts as one game, however few it holds.
const BYTES_A_GAME: usize = 4 << 10;

/// How many more games the caller may import today, if that is enough for reading `bytes`.
pub fn admit(cx: &Context, call: &Call, bytes: usize) -> Result<usize> {
    // Only a wrong clock dates one in the future.
    let sql = "DELETE FROM imports WHERE at <= ? OR at > ?";
    cx.db.run(sql, [cx.now - DAY, cx.now + DAY])?;
    let sql = "SELECT coalesce(sum(cost), 0) FROM accounts JOIN imports ON account = accounts.id
               WHERE player = ?";
    let used: usize = cx.db.one(sql, [call.player.id], value)?;
    let left = cx.limits.imports_per_day.saturating_sub(used);
    if cost(bytes) > left {
        return Err(Code::Limit.because(exceeded(cx, left)));
    }
    Ok(left)
}

pub fn charge(cx: &Context, call: &Call, bytes: usize, games: usize) -> Result<()> {
    let row = (call.account, cx.now, cost(bytes).max(games));
    cx.db.run("INSERT INTO imports VALUES (?, ?, ?)", row)?;
    Ok(())
}

pub fn exceeded(cx: &Context, left: usize) -> Text {
    let advice = match left {
        0 => text!("You have used them all, so try again tomorrow."),
        _ => text!("You had {} left, so send less or try again tomorrow.", left),
    };
    text!(
        "Nothing was imported. The limit is {} games in 24 hours, and every {} KB that I read \
         counts as at least one. {}",
        cx.limits.imports_per_day,
        BYTES_A_GAME >> 10,
        advice
    )
}

fn cost(bytes: usize) -> usize {
    bytes.div_ceil(BYTES_A_GAME).max(1)
}

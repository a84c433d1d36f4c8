//! Telling a player of the challenges that are waiting.

use super::record::Challenge;
use crate::db::{Sql, value};
use crate::protocol::{Message, Result, Text, text};
use crate::runtime::{Call, Context};

/// The caller's open challenges, made and received, for their inbox.
pub fn open_for(cx: &Context, call: &Call) -> Result<Option<Message>> {
    const MOST: usize = 4;
    let me = call.player.id;
    let mut open = Challenge::made_to(cx, me)?;
    open.extend(Challenge::made_by(cx, me)?);
    let line = |challenge: &Challenge| {
        let command = if challenge.is_by(me) {
            "cancel"
        } else {
            "accept"
        };
        let code = challenge.code.as_ref().filter(|_| challenge.is_by(me));
        let code = code.map(|code| text!(" for the code `{}`", code));
        let (what, terms) = (challenge.in_words(), challenge.terms.in_brief());
        text!(
            "{} ({}) is waiting{}: `/{} challenge:{}`",
            what,
            terms,
            code,
            command,
            challenge.id
        )
    };
    let more = (open.len() > MOST).then(|| text!("…and {} more.", open.len() - MOST));
    let text = Text::join(open.iter().take(MOST).map(line).chain(more), "\n");
    let is_private =
        |challenge: &Challenge| challenge.code.is_some() || !challenge.is_visible_from(&call.place);
    let secret = open.iter().any(is_private);
    Ok((!open.is_empty()).then(|| Message::from(text).secret_if(secret)))
}

/// A challenge from a direct chat has nowhere to be posted, so its opponent hears of it this way,
/// a few at a time and only in private.
pub fn news(cx: &Context, call: &Call) -> Result<Option<Text>> {
    if !call.is_private() {
        return Ok(None);
    }
    let sql = "SELECT challenges.id FROM accounts JOIN challenges ON opponent = accounts.id
               WHERE player = ? AND NOT told";
    let mut ids: Vec<i64> = cx.db.all(sql, [call.player.id], value)?;
    ids.sort_unstable();
    let mut untold = Vec::new();
    for &id in ids.iter().take(3) {
        let sql = "UPDATE challenges SET told = 1 WHERE id = ?";
        cx.db.run(sql, [id])?;
        untold.extend(Challenge::find(cx, id)?);
    }
    let line = |challenge: &Challenge| {
        let (challenger, terms) = (&challenge.challenger.player, challenge.terms.in_brief());
        text!(
            "{} has challenged you ({}): `/accept challenge:{}`",
            challenger,
            terms,
            challenge.id
        )
    };
    Ok((!untold.is_empty()).then(|| Text::join(untold.iter().map(line), "\n")))
}

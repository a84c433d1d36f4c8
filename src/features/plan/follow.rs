//! Keeping plans in step with the game, and playing their replies.

use super::store::{self, Plan, Standing};
use crate::chess::{Color, Move};
use crate::db::{Sql, tuple};
use crate::features::play::{self, Table};
use crate::features::settings::Preferences;
use crate::protocol::{Outcome, Result, Text, text};
use crate::runtime::{Call, Context};

/// A reply comes back here as any move does, which is how two plans answer each other.
pub fn after_move(cx: &Context, table: &Table) -> Result<Outcome> {
    let id = table.id;
    if !store::exist(cx, id)? {
        return Ok(Outcome::default());
    }
    let turn = table.game.turn();
    catch_up(cx, table, !turn)?;
    let Some(reply) = catch_up(cx, table, turn)?.filter(|_| !table.game.is_paused()) else {
        return Ok(Outcome::default());
    };
    let (taste, line) = (
        Preferences::load(cx, table.player(turn).id)?,
        &table.game.line,
    );
    let news = text!(
        "Your plan in game {} answered {} with {}.",
        id,
        taste.moves(line, line.moves().len() - 1),
        taste.numbered(line, reply)
    );
    store::write_news(cx, id, turn, news)?;
    // Any answer would go to the opponent, whose command this still is.
    Ok(Outcome {
        answer: None,
        ..play::make_move(cx, table.clone(), reply)?
    })
}

/// Brings `side`'s plan up to date. Gives its next move only if it foresaw one that was just made.
fn catch_up(cx: &Context, table: &Table, side: Color) -> Result<Option<Move>> {
    let line = &table.game.line;
    let cause = match Plan::find(cx, table, side)? {
        None | Some(Standing::Current(_)) => return Ok(None),
        Some(Standing::TakenBack) => text!("a move was taken back"),
        Some(Standing::Behind(mut plan)) => {
            if plan.lines.follow(&line.moves()[plan.plies..]) {
                plan.save(cx, table)?;
                return Ok(plan.lines.reply());
            }
            let taste = Preferences::load(cx, table.player(side).id)?;
            text!("it had no line for {}", taste.moves(line, plan.plies))
        }
    };
    Plan::empty(table, side).save(cx, table)?;
    let news = text!("Your plan in game {} was dropped: {}.", table.id, cause);
    store::write_news(cx, table.id, side, news)?;
    Ok(None)
}

/// Tells the planner what became of their plans, but only where no one else can read an answer.
/// Elsewhere it waits for `plan`.
pub fn news(cx: &Context, call: &Call) -> Result<Option<Text>> {
    const MOST_AT_ONCE: usize = 3;
    if !call.place.platform.has_private_answers() {
        return Ok(None);
    }
    let sql = "SELECT game, color FROM seats JOIN plan_news USING (game, color)
               WHERE player = ? AND running = 1 ORDER BY game LIMIT ?";
    let mut all = Vec::new();
    for (game, side) in cx.db.all(sql, (call.player.id, MOST_AT_ONCE), tuple)? {
        all.extend(store::read_news(cx, game, side)?);
    }
    Ok((!all.is_empty()).then(|| Text::join(all, "\n")))
}

//! Keeping plans in step with the game, and playing their replies.

use super::store::{self, Plan, PlanState};
use crate::chess::{Color, Move};
use crate::club::preferences::Preferences;
use crate::db::{Sql, tuple};
use crate::games::{StoredGame, progress};
use crate::protocol::{Outcome, Result, Text, text};
use crate::runtime::{Call, Context, Turn};

/// A planned reply runs this hook again, as any move does, so two plans can answer each other.
pub fn after_move(cx: &Context, &Turn { id, .. }: &Turn) -> Result<Outcome> {
    if !store::exist(cx, id)? {
        return Ok(Outcome::default());
    }
    let stored = &StoredGame::load(cx, id)?;
    let turn = stored.game.turn();
    catch_up(cx, stored, !turn)?;
    let Some(reply) = catch_up(cx, stored, turn)?.filter(|_| !stored.game.is_paused()) else {
        return Ok(Outcome::default());
    };
    let prefs = Preferences::load(cx, stored.player(turn).id)?;
    let line = &stored.game.line;
    let news = text!(
        "Your plan in game {} answered {} with {}.",
        id,
        prefs.moves(line, line.moves().len() - 1),
        prefs.numbered(line, reply)
    );
    store::write_news(cx, id, turn, news)?;
    // Any answer would go to the opponent, whose command this still is.
    Ok(Outcome {
        answers: Vec::new(),
        ..progress::make_move(cx, stored.clone(), reply)?
    })
}

/// Brings `side`'s plan up to date. Gives its next move only if it foresaw one that was just made.
fn catch_up(cx: &Context, stored: &StoredGame, side: Color) -> Result<Option<Move>> {
    let line = &stored.game.line;
    let cause = match Plan::find(cx, stored, side)? {
        None | Some(PlanState::Current(_)) => return Ok(None),
        Some(PlanState::TakenBack) => text!("a move was taken back"),
        Some(PlanState::Behind(mut plan)) => {
            if plan.lines.follow(&line.moves()[plan.plies..]) {
                plan.save(cx, stored)?;
                return Ok(plan.lines.reply());
            }
            let prefs = Preferences::load(cx, stored.player(side).id)?;
            text!("it had no line for {}", prefs.moves(line, plan.plies))
        }
    };
    Plan::empty(stored, side).save(cx, stored)?;
    let news = text!("Your plan in game {} was dropped: {}.", stored.id, cause);
    store::write_news(cx, stored.id, side, news)?;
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

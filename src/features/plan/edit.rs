//! Adding lines to a plan and taking them out.

use super::lines::{self, Lines, MOST_LINES, MOST_PLIES};
use super::store::{self, Plan};
use super::{REPLACE, show};
use crate::chess::{Color, Line, Move};
use crate::club::preferences::Preferences;
use crate::games::StoredGame;
use crate::protocol::{Button, Code, Message, Outcome, Result, Text, text};
use crate::runtime::{Call, Context};

/// Adds all of `new`, each of which continues the game, or none. `replace_button` repeats the
/// command with `replace:yes`.
pub fn add(
    cx: &Context,
    call: &Call,
    stored: &StoredGame,
    side: Color,
    new: Vec<Line>,
    replace_button: Button,
) -> Result<Outcome> {
    let prefs = Preferences::load(cx, call.player.id)?;
    let mut plan = Plan::load(cx, stored, side)?;
    let own_first = stored.game.turn() == side;
    let contrast = |moves: &[Move], (known, fork): (&[Move], usize)| {
        let before = lines::after(&stored.game.line, &moves[..fork]);
        let [known, new] = [known, moves].map(|moves| prefs.numbered(&before, moves[fork]));
        (prefs.moves(&before, plan.plies), known, new)
    };

    let mut batch = Lines::default();
    for line in &new {
        ensure_complete(line, stored, side, &prefs)?;
        let moves = &line.moves()[plan.plies..];
        if let Some(clash) = batch.clash(moves, own_first) {
            let (before, one, other) = contrast(moves, clash);
            return Err(Code::BadArgument.because(text!(
                "Those lines answer {} with both *{}* and *{}*, and I can play only one. \
                 Choose, and send them again.",
                before,
                one,
                other
            )));
        }
        batch.insert(moves.to_vec());
    }
    if batch.is_empty() {
        return Err(Code::BadArgument.because(text!(
            "I see no moves in that. Give {}'s move and your reply: \
             `/plan if e5 then Nf3 game:{}`",
            stored.player(!side),
            stored.id
        )));
    }

    let (mut replaced, mut changed) = (0, false);
    for moves in batch.iter() {
        if let Some(clash) = plan.lines.clash(moves, own_first)
            && !call.args.is_yes(REPLACE)
        {
            let (before, known, new) = contrast(moves, clash);
            let question = text!(
                "Your plan already answers {} with *{}*, so nothing was changed. To play *{}* \
                 instead, send it again with `replace:yes`.",
                before,
                known,
                new
            );
            let buttons = Some(replace_button).filter(Button::fits);
            return Err(Code::BadArgument.because(Message::from(question).buttons(buttons)));
        }
        replaced += plan.lines.remove_clashing(moves, own_first);
        changed |= plan.lines.insert(moves.to_vec());
    }
    ensure_room(stored, plan.lines.len())?;
    plan.save(cx, stored)?;

    let done = match (changed, replaced) {
        (false, _) => text!("You had planned that already."),
        (true, 0) => text!("Planned."),
        (true, 1) => text!("Planned, in place of the line with the other reply."),
        (true, several) => text!("Planned, in place of {} lines with another reply.", several),
    };
    let news = store::read_news(cx, stored.id, side)?;
    show(
        cx,
        call,
        stored,
        &plan,
        Text::join([news.into(), done], "\n"),
    )
}

/// Refuses a line that is too long, or that does not end with a reply.
fn ensure_complete(
    line: &Line,
    stored: &StoredGame,
    side: Color,
    prefs: &Preferences,
) -> Result<()> {
    let (plies, opponent) = (line.moves().len(), stored.player(!side));
    let length = plies - stored.game.line.moves().len();
    if length > MOST_PLIES {
        return Err(Code::Limit.because(text!(
            "A planned line can have {} moves, counting both sides', and that has {}. Shorten it.",
            MOST_PLIES,
            length
        )));
    }
    let last = prefs.moves(line, plies.saturating_sub(1));
    let cause = if stored.game.turn() == side && length < 3 {
        text!(
            "It is your move in game {}, and a plan only ever replies. Make it with \
             `/move … game:{}`; or give your move, {}'s answer and your reply to that.",
            stored.id,
            stored.id,
            opponent
        )
    } else if line.position().turn() == side {
        text!(
            "That line ends with {}'s move, {}, which leaves me nothing to play. Add your reply, \
             or leave that move out.",
            opponent,
            last
        )
    } else {
        return Ok(());
    };
    Err(Code::BadArgument.because(cause))
}

pub fn ensure_room(stored: &StoredGame, lines: usize) -> Result<()> {
    if lines <= MOST_LINES {
        return Ok(());
    }
    Err(Code::Limit.because(text!(
        "A plan can have {} lines, and that would make more, so nothing was changed. \
         `/plan remove 1 game:{}` drops a line.",
        MOST_LINES,
        stored.id
    )))
}

pub fn remove(
    cx: &Context,
    call: &Call,
    stored: &StoredGame,
    side: Color,
    line: Option<usize>,
) -> Result<Outcome> {
    let mut plan = Plan::load(cx, stored, side)?;
    let Some(moves) = line.and_then(|number| plan.lines.remove(number)) else {
        return Err(Code::BadArgument.because(match plan.lines.len() {
            0 => text!(
                "You have no plan in game {}, so there is nothing to remove.",
                stored.id
            ),
            1 => text!(
                "Your plan has one line. `/plan clear game:{}` drops it.",
                stored.id
            ),
            lines => text!(
                "Which line, from 1 to {}? Say it like this: `/plan remove 2 game:{}`",
                lines,
                stored.id
            ),
        }));
    };
    plan.save(cx, stored)?;
    let prefs = Preferences::load(cx, stored.player(side).id)?;
    let line = lines::after(&stored.game.line, &moves);
    let done = text!("Removed {}.", prefs.moves(&line, plan.plies));
    if plan.lines.is_empty() {
        let none_left = text!("{} You have no plan left in game {}.", done, stored.id);
        return Ok(Outcome::answer(none_left));
    }
    show(cx, call, stored, &plan, done)
}

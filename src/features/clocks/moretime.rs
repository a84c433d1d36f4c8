//! `moretime`: adding to the opponent's clock.

use crate::chess::Color;
use crate::games::options::{AT, GAME};
use crate::games::pick::{self, Want};
use crate::games::{StoredGame, name};
use crate::protocol::{Code, Opt, Outcome, Result, Text, text};
use crate::runtime::{Call, Command, Context};
use crate::time::{DAY, HOUR, MINUTE, SECOND, in_words, parse_length};

pub const MORETIME: Command = Command::new("moretime", "Give your opponent more time", run)
    .main(AMOUNT.spec)
    .options(&[GAME.recognised_by(|_| false).spec, AT.spec])
    .on_web();

const AMOUNT: Opt<String> = Opt::text(
    "amount",
    "Such as 2d or 30s; a day by default, or a minute in a live game",
);

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let typed = call.args.text(AMOUNT);
    let is_length = |words: &str| words.is_empty() || parse_length(words, None).is_some();
    let split = name::split_off(cx, call, typed.unwrap_or_default(), is_length)?;
    let (typed, call) = match &split {
        Some((amount, call)) => (Some(*amount).filter(|it| !it.is_empty()), call),
        None => (typed, call),
    };
    let command = format!("moretime {}", typed.unwrap_or_default());
    pick::act(cx, call, Want::Any, command.trim(), |stored, side| {
        give(cx, call, stored, side, typed)
    })
}

/// Adds the `typed` length, or else the usual one, to the clock of `side`'s opponent.
fn give(
    cx: &Context,
    call: &Call,
    mut stored: StoredGame,
    side: Color,
    typed: Option<&str>,
) -> Result<Outcome> {
    if stored.game.tournament_rules {
        return Err(Code::NotAllowed.because(text!(
            "Game {} is under tournament rules, so its clock is the same for everyone.",
            stored.id
        )));
    }
    if !stored.is_person(!side) {
        return Err(Code::NotAllowed.because(text!(
            "Only a person can be given more time, and in game {} you are playing {}.",
            stored.id,
            stored.player(!side)
        )));
    }
    let (usual, least, most) = if stored.game.is_live() {
        (MINUTE, 5 * SECOND, 6 * HOUR)
    } else {
        (DAY, HOUR, 365 * DAY)
    };
    let running = stored.game.turn() != side;
    let left = stored.game.time_left(!side, cx.now);
    let Some((clock, left)) = stored.game.clock.as_mut().zip(left) else {
        return Err(Code::NotAllowed.because(text!(
            "Game {} has no clock, so nobody needs more time.",
            stored.id
        )));
    };
    let extra = typed.map_or(Some(usual), |typed| parse_length(typed, None));
    let Some(extra) = extra.filter(|&extra| extra >= least) else {
        return Err(Code::BadArgument.because(text!(
            "`{}` is not a length of {} or more. Try `/moretime {} game:{}`.",
            typed.map(Text::quoted),
            in_words(least),
            in_words(usual),
            stored.id
        )));
    };
    if left.saturating_add(extra) > most {
        return Err(Code::Limit.because(text!(
            "A clock in this game holds at most {}. Give less.",
            in_words(most)
        )));
    }
    clock.give(!side, running, extra, cx.now);
    stored.credit_absences(cx)?;
    let posts = stored.announce(cx, |view| {
        let (giver, receiver) = (view.name(side), view.name(!side));
        let news = text!("{} gave {} {} more.", giver, receiver, in_words(extra));
        news.and("\n").and(view.footer()).into()
    })?;
    let receipt = stored.receipt(call, side, text!("Done."));
    Ok(receipt.then(stored.save_and_notify(cx, posts)?))
}

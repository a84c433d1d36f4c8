//! `tournament edit`: changing the rules before the start, or the name and the break after it.

use super::notices;
use super::options::{
    BREAK, ENDS, FORMAT, GROUP, NAME, NUMBER, RATED, ROUNDS, START, TIME, VARIANT,
};
use super::pick::{self, Purpose};
use crate::club::events::{self, State};
use crate::protocol::{Code, Opt, OptSpec, Outcome, Result, Text, text};
use crate::runtime::{Call, Command, Context};

pub const EDIT: Command = Command::new("tournament edit", "Change a tournament's rules", edit)
    .aliases(&["change", "set"])
    .example("time:5d")
    .main(WHICH.spec)
    .options(OPTIONS);

/// Words with no key choose the tournament, since `name:` renames it.
const WHICH: Opt<String> = Opt::text("which", "").hidden();

const OPTIONS: &[OptSpec] = &[
    NUMBER.spec,
    NAME.spec,
    BREAK.spec,
    START.spec,
    FORMAT.spec,
    TIME.spec,
    RATED.spec,
    ROUNDS.spec,
    GROUP.spec,
    ENDS.spec,
    VARIANT.spec,
];

fn edit(cx: &Context, call: &Call) -> Result<Outcome> {
    let given = OPTIONS.iter().filter(|it| call.args.as_typed(it).is_some());
    let given = Vec::from_iter(given.map(|it| it.key).filter(|&key| key != NUMBER.spec.key));
    if given.is_empty() {
        let words = call.args.text(WHICH).map(Text::quoted);
        let unread = words.map(|it| text!("I see no option in `{}`. ", it));
        return Err(call.misused(text!("{}Say what to change.", unread)));
    }
    let mut event = pick::event_named(cx, call, Purpose::Edit, call.args.text(WHICH))?;
    event.ensure_state(call, &[State::Open, State::Running])?;
    event.ensure_organiser(call, "edit it")?;
    let is_fixed = |key: &&&str| ![NAME.spec.key, BREAK.spec.key].contains(key);
    if let (State::Running, Some(&key)) = (event.state, given.iter().find(is_fixed)) {
        return Err(Code::NotAllowed.because(text!(
            "{} has started, so `{}:` is fixed. Its `name:` and `break:` can still be changed.",
            event.title(),
            key
        )));
    }
    let (was, name) = (event.rules, events::read_name(call, NAME)?);
    event.rules = was.edited(cx, call)?;
    if !name.is_empty() {
        event.name = name;
    }
    event.save(cx)?;

    let news = text!(
        "{} changed {}. It is now {}",
        &call.player,
        event.title(),
        event.rules.in_words(cx)
    );
    let done = notices::announce(call, &event, text!("Done."), news);
    if (was.starts, was.is_live()) == (event.rules.starts, event.rules.is_live()) {
        return Ok(done);
    }
    event.set_all_away(cx, false)?;
    Ok(done.then(event.set_start_timers(cx)))
}

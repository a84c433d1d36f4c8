//! Setting the defaults, and the overview that `admin` alone gives.

use super::SPEC;
use super::log::{Act, Entry};
use super::order::{Order, bare};
use crate::club::defaults::{Defaults, store};
use crate::club::{bars, channels};
use crate::game::Control;
use crate::games::terms::read_control;
use crate::protocol::{Args, Outcome, Result, Text, Value, text};
use crate::runtime::Context;

pub(super) fn show_or_set(cx: &Context, order: &Order) -> Result<Outcome> {
    let keyless = keyless(order)?;
    let mut acts = Vec::new();
    for args in [&keyless, &order.call.args] {
        if let Some(typed) = args.text("time") {
            let control = read_control(typed)?;
            store(cx, order.community, "time", control)?;
            acts.push(Act::Time(control));
        }
        if let Some(rated) = args.yes_no("rated") {
            store(cx, order.community, "rated", rated)?;
            acts.push(Act::Rated(rated));
        }
        if let Some(claim) = args.text("timeout").map(|timeout| timeout == "claim") {
            store(cx, order.community, "claim", claim)?;
            acts.push(Act::Claim(claim));
        }
    }
    if acts.is_empty() {
        return overview(cx, order).map(Outcome::answer);
    }
    let mut news = Vec::new();
    for act in acts {
        news.push(Entry::new(cx, order, act).record(cx, order)?);
    }
    Ok(Outcome::default().post(order.call.place.id, Text::join(news, "\n")))
}

/// Reads `admin time 5d` as `admin time:5d`.
fn keyless(order: &Order) -> Result<Args> {
    let (key, value) = match &order.words[..] {
        [] | [_] => return Ok(Args::default()),
        [key, value @ ..] => (bare(key), value.join(" ")),
    };
    if !["time", "rated", "timeout"].contains(&key.as_str()) {
        order.ensure_none_left(&order.words)?;
    }
    let values = vec![(key, Value::Text(value))];
    Ok(Args::check(&SPEC, values, &order.call.people)?)
}

fn overview(cx: &Context, order: &Order) -> Result<Text> {
    let Defaults {
        control,
        rated,
        claim,
    } = Defaults::of(cx, &order.call.place)?;
    Ok(text!(
        "*Defaults*: {}; {}; {}. To change them: `/admin time:5d rated:no timeout:claim`\n\
         *Channels*: {}\n*Barred*: {}\n\
         `/admin log` lists what admins have done, and `/help admin` what they can do.",
        time_in_words(control),
        rated_in_words(rated),
        claim_in_words(claim),
        channels::in_words(cx, order.community)?,
        bars::in_words(cx, order.community)?,
    ))
}

pub(super) fn time_in_words(control: Option<Control>) -> String {
    control.map_or("no clock".into(), |control| control.to_string())
}

pub(super) fn rated_in_words(rated: bool) -> &'static str {
    if rated { "rated" } else { "unrated" }
}

pub(super) fn claim_in_words(claim: bool) -> &'static str {
    match claim {
        true => "a timeout must be claimed",
        false => "running out of time loses at once",
    }
}

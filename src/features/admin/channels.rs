//! `admin open`, `close`, `only` and `everywhere`.

use super::log::{Act, Entry};
use super::order::{Order, bare};
use crate::club::channels::{self, Rule};
use crate::protocol::{Outcome, Result, Text, text};
use crate::runtime::Context;

pub fn set(cx: &Context, order: &Order, rule: Rule) -> Result<Outcome> {
    let filler = |word: &&str| ["here", "this", "channel", "room"].contains(&&*bare(word));
    if !order.words.iter().all(filler) {
        let cause = text!("That acts on the channel in which you say it, so go there.");
        return Err(order.misused(cause));
    }
    let here = &order.call.place;
    channels::set(cx, order.community, here, rule)?;
    let news = Entry::new(cx, order, Act::Channel(here.id, rule)).record(cx, order)?;
    let consequence = match rule {
        Rule::Closed => text!("Running games go on. `/admin open` undoes it."),
        Rule::Only => text!("Running games go on. `/admin open` adds another channel."),
        Rule::Open | Rule::Everywhere => Text::default(),
    };
    Ok(Outcome::default().post(here.id, Text::join([news, consequence], "\n")))
}

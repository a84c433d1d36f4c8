//! `admin bar` and `admin unbar`.

use super::log::{Act, Entry};
use super::order::Order;
use crate::club::bars;
use crate::identity::Player;
use crate::protocol::{AccountId, Code, Outcome, Person, Result, Text, text};
use crate::runtime::Context;

pub fn bar(cx: &Context, order: &Order) -> Result<Outcome> {
    let person = subject(order)?;
    if person.is_computer() {
        return Err(order.misused(text!("Only people can be barred.")));
    }
    let (player, account) = Player::meet(cx.db, order.call.place.platform, &person)?;
    if bars::is_barred(cx, order.community, &player)? {
        let cause = text!("{} is already barred. `/admin unbar` undoes that.", &player);
        return Err(Code::BadArgument.because(cause));
    }
    bars::add(cx, order.community, &player)?;
    let consequence =
        text!("Their running games go on, unless an admin adjudicates or voids them.");
    announce(cx, order, Act::Bar, account, consequence)
}

pub fn unbar(cx: &Context, order: &Order) -> Result<Outcome> {
    let (player, account) = Player::meet(cx.db, order.call.place.platform, &subject(order)?)?;
    if !bars::is_barred(cx, order.community, &player)? {
        let cause = text!("{} is not barred here. `/admin` shows who is.", &player);
        return Err(Code::BadArgument.because(cause));
    }
    bars::remove(cx, order.community, &player)?;
    announce(cx, order, Act::Unbar, account, Text::default())
}

fn subject(order: &Order) -> Result<Person> {
    match order.call.args.person("player") {
        Some(named) => order.ensure_none_left(&order.words).map(|()| named.clone()),
        None if order.words.is_empty() => Err(order.misused(text!("Say whom."))),
        None => Ok(order.call.people.find(&order.words.join(" "))?),
    }
}

fn announce(cx: &Context, order: &Order, act: Act, who: AccountId, more: Text) -> Result<Outcome> {
    let entry = Entry {
        subject: Some(who),
        ..Entry::new(cx, order, act)
    };
    let news = Text::join([entry.record(cx, order)?, more], "\n");
    Ok(Outcome::default().post(order.call.place.id, news))
}

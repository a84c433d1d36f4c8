//! `admin bar` and `admin unbar`.

use super::log::{Act, Entry};
use super::options::REASON;
use crate::club::access;
use crate::club::bars;
use crate::identity::Player;
use crate::protocol::{AccountId, Code, Opt, Outcome, Person, Result, Text, text};
use crate::runtime::{Call, Command, Context};

pub const BAR: Command = Command::new("admin bar", "Stop someone from starting games", bar)
    .aliases(&["ban"])
    .example("player:bob")
    .main(PLAYER.spec)
    .options(&[REASON.spec]);

pub const UNBAR: Command = Command::new("admin unbar", "Let someone play again", unbar)
    .aliases(&["unban"])
    .example("player:bob")
    .main(PLAYER.spec)
    .options(&[REASON.spec]);

const PLAYER: Opt<Person> = Opt::person("player", "Whom").required();

fn subject(call: &Call) -> Result<&Person> {
    (call.args.person(PLAYER)).ok_or_else(|| call.misused(text!("Say whom.")))
}

fn bar(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = access::community_of(call)?;
    let person = subject(call)?;
    if person.is_computer() {
        return Err(call.misused(text!("Only people can be barred.")));
    }
    let (player, account) = Player::meet(cx.db, call.place.platform, person)?;
    if bars::is_barred(cx, community, &player)? {
        let cause = text!("{} is already barred. `/admin unbar` undoes that.", &player);
        return Err(Code::BadArgument.because(cause));
    }
    bars::add(cx, community, &player)?;
    let consequence =
        text!("Their running games go on, unless an admin adjudicates or voids them.");
    announce(cx, call, Act::Bar, account, consequence)
}

fn unbar(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = access::community_of(call)?;
    let (player, account) = Player::meet(cx.db, call.place.platform, subject(call)?)?;
    if !bars::is_barred(cx, community, &player)? {
        let cause = text!(
            "{} is not barred here. `/admin defaults` shows who is.",
            &player
        );
        return Err(Code::BadArgument.because(cause));
    }
    bars::remove(cx, community, &player)?;
    announce(cx, call, Act::Unbar, account, Text::default())
}

fn announce(cx: &Context, call: &Call, act: Act, who: AccountId, more: Text) -> Result<Outcome> {
    let entry = Entry {
        subject: Some(who),
        ..Entry::new(cx, call, act)?
    };
    let news = Text::join([entry.record(cx, call)?, more], "\n");
    Ok(Outcome::default().post(call.place.id, news))
}

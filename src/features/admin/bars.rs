//! `admin bar` and `admin unbar`.

use super::log::{AdminAction, announce};
use super::options::REASON;
use crate::club::{access, bars};
use crate::identity::Player;
use crate::protocol::{Code, Opt, Outcome, Person, Result, Text, text};
use crate::runtime::{Call, Command, Context};

pub const BAR: Command = Command::new("admin bar", "Stop someone from starting games", bar)
    .destructive()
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
    announce(cx, call, vec![AdminAction::Bar], Some(account), consequence)
}

fn unbar(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = access::community_of(call)?;
    let (player, account) = Player::meet(cx.db, call.place.platform, subject(call)?)?;
    if !bars::is_barred(cx, community, &player)? {
        return Err(Code::BadArgument.because(text!(
            "{} is not barred here. `/admin defaults` shows who is.",
            &player
        )));
    }
    bars::remove(cx, community, &player)?;
    let actions = vec![AdminAction::Unbar];
    announce(cx, call, actions, Some(account), Text::default())
}

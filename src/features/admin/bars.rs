//! `admin bar` and `admin unbar`.

use super::log::announce;
use super::options::REASON;
use crate::club::admin_log::AdminAction;
use crate::club::{access, bars};
use crate::identity::Player;
use crate::protocol::{Code, Opt, Outcome, Person, Result, Text, text, words};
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
    .main(BARRED.spec)
    .options(&[BARRED.spec, NUMBER.spec, REASON.spec]);

const PLAYER: Opt<Person> = Opt::person("player", "Whom").required();
const BARRED: Opt<Person> = Opt::person("player", "Whom");
const NUMBER: Opt<i64> = Opt::number(
    "number",
    "For someone who has deleted their data: the number that `/admin defaults` gives",
)
// A longer number is a platform's user id.
.recognised_by(|word| word.len() < 8 && words::is_number(word))
.cued_by(&["number"]);

fn subject(call: &Call) -> Result<&Person> {
    (call.args.person(PLAYER)).ok_or_else(|| call.misused(text!("Say whom.")))
}

fn bar(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = access::community_of(call)?;
    let person = subject(call)?;
    if person.is_computer() {
        return Err(call.misused(text!("Only people can be barred.")));
    }
    let (player, account) = Player::meet_at(cx.db, &call.place, person)?;
    if bars::is_barred(cx, community, &player)? {
        let cause = text!("{} is already barred. `/admin unbar` undoes that.", &player);
        return Err(Code::BadArgument.because(cause));
    }
    bars::add(cx, community, &player)?;
    let consequence = text!(
        "They leave the leaderboards and any ladder. Their running games go on and their results \
         stand, unless an admin voids them: `/admin void` with `player:` voids all that are rated."
    );
    announce(cx, call, vec![AdminAction::Bar], Some(account), consequence)
}

fn unbar(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = access::community_of(call)?;
    let person = match (call.args.person(BARRED), call.args.number(NUMBER)) {
        (None, Some(number)) if bars::remove_numbered(cx, community, number)? => {
            return announce(cx, call, vec![AdminAction::Unbar], None, Text::default());
        }
        // It may be somebody's name.
        (None, Some(number)) => &call.people.find(&number.to_string()).map_err(|_| {
            Code::BadArgument.because(text!(
                "No bar has the number {}. `/admin defaults` shows who is barred.",
                number
            ))
        })?,
        _ => subject(call)?,
    };
    let (player, account) = Player::meet_at(cx.db, &call.place, person)?;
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

//! `admin rating`: setting one player's starting rating by hand.

use super::log::announce;
use super::options::REASON;
use crate::club::access;
use crate::club::admin_log::AdminAction;
use crate::club::ratings::{self, starting};
use crate::protocol::{Code, Opt, Outcome, Person, Result, Text, text, words};
use crate::runtime::{Call, Command, Context};

pub const RATING: Command = Command::new(
    "admin rating",
    "Set the rating from which a player starts",
    set,
)
.example("player:bob rating:1800")
.main(PLAYER.spec)
.options(&[PLAYER.spec, POINTS.spec, REASON.spec])
.fillers(&["to", "at"]);

const PLAYER: Opt<Person> = Opt::person("player", "Whose").required();
const POINTS: Opt<String> = Opt::text("rating", "Their starting rating, or none for a newcomer's")
    .recognised_by(|word| {
        word.len() < 6 && words::is_number(word) || word.eq_ignore_ascii_case("none")
    })
    .required();

fn set(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = access::community_of(call)?;
    let typed = call.args.text(POINTS).unwrap_or_default();
    let points = words::number(typed).filter(|points| starting::RANGE.contains(points));
    if points.is_none() && !typed.eq_ignore_ascii_case("none") {
        return Err(Code::BadArgument.because(text!(
            "A starting rating goes from {} to {}, or is `none`.",
            *starting::RANGE.start(),
            *starting::RANGE.end()
        )));
    }

    let Some((player, account)) = call.human_in(cx, PLAYER)? else {
        return Err(call.misused(text!("Only people have ratings.")));
    };
    let consequence = match ratings::set_starting_rating(cx, community, player.id, points)? {
        true => text!("Their games here are being rated again from there."),
        false => Text::default(),
    };
    announce(
        cx,
        call,
        vec![AdminAction::StartingRating(points)],
        Some(account),
        consequence,
    )
}

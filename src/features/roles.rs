//! `roles`: Discord roles for rating bands and for winners.

mod bands;

use serde_json::json;

use crate::club::access;
use crate::club::defaults::Defaults;
use crate::club::events::State;
use crate::club::ratings::{ALL_TIME, Pool, RatingList};
use crate::club::roles::{BANDS_JOB, Holders, RoleRule};
use crate::db::{Sql, value};
use crate::game::Control;
use crate::protocol::{
    Access, Button, Code, CommunityId, Message, Opt, Outcome, Platform, Result, Role, Text,
    counted, text, words,
};
use crate::runtime::{Call, Command, Context, Feature, Section, roles};

pub const FEATURE: Feature = Feature {
    section: Section::Club,
    commands: &[COMMAND],
    jobs: &[(BANDS_JOB, |_, community| {
        Ok(Outcome::default().task(BANDS_JOB, community))
    })],
    tasks: &[(BANDS_JOB, bands::prepare)],
    ..Feature::NONE
};

const COMMAND: Command = Command::group(
    "roles",
    "On Discord, give roles for ratings and to winners",
)
.details(
    "I need the Manage Roles permission for this, and for nothing else. A role must carry no \
         permission, and be one that you could give by hand.",
)
.access(Access::Admin)
.main(Opt::text("action", "").spec)
.subcommands(&[
    Command::new("roles list", "List the roles that I give", list).aliases(&["", "show"]),
    Command::new(
        "roles rating",
        "Give a role to those in a band of ratings",
        for_band,
    )
    .options(&[ROLE.spec, FROM.spec, TO.spec, POOL.spec]),
    Command::new(
        "roles season",
        "Give a role to each season's winner",
        for_season,
    )
    .options(&[ROLE.spec, POOL.spec]),
    Command::new(
        "roles tournament",
        "Give a role to a tournament's winner",
        for_tournament,
    )
    .options(&[ROLE.spec, TOURNAMENT.spec]),
    Command::new(
        "roles remove",
        "Stop giving a role, and take it back",
        remove,
    )
    .destructive()
    .options(&[NUMBER.spec]),
]);

const ROLE: Opt<Role> = Opt::role("role", "Which role").required();
const FROM: Opt<i64> = Opt::number("from", "The lowest rating in the band");
const TO: Opt<i64> = Opt::number("to", "The highest rating in the band");
const POOL: Opt<String> = Opt::choice(
    "pool",
    &[Pool::Correspondence.name(), Pool::Live.name()],
    "Which kind of games",
);
const TOURNAMENT: Opt<i64> = Opt::number("number", "The tournament's number").required();
const NUMBER: Opt<i64> = Opt::number("number", "Its number in `/roles list`")
    .recognised_by(words::is_number)
    .required();

const MOST_ROLES: usize = 15;
/// The top of a band that has none.
const HIGHEST: i64 = 9999;

/// The caller's community, and Discord's id for it.
fn server(call: &Call) -> Result<(CommunityId, &str)> {
    let key = call.place.address.community.as_deref();
    match key.filter(|_| call.place.platform == Platform::Discord) {
        Some(key) => Ok((access::community_of(call)?, key)),
        None => Err(Code::NotAllowed.because(text!(
            "Only a Discord server has roles. `/leaderboard` and `/season list` show who leads here."
        ))),
    }
}

fn is_live(call: &Call) -> Option<bool> {
    call.args.text(POOL).map(|pool| pool == Pool::Live.name())
}

fn for_band(cx: &Context, call: &Call) -> Result<Outcome> {
    let from = call.args.number(FROM).unwrap_or(0);
    let to = call.args.number(TO).unwrap_or(HIGHEST);
    if from > to || to > HIGHEST {
        return Err(Code::BadArgument.because(text!(
            "A band goes up `from:` one rating `to:` another, as in `from:1600 to:1799`."
        )));
    }
    let busier = RatingList::find(cx, server(call)?.0, ALL_TIME, None)?;
    let usual = Defaults::of(cx, &call.place)?
        .control
        .is_some_and(Control::is_live);
    let live = is_live(call).unwrap_or(busier.map_or(usual, |list| list.pool == Pool::Live));
    set(cx, call, Holders::Band { from, to, live })
}

fn for_season(cx: &Context, call: &Call) -> Result<Outcome> {
    set(
        cx,
        call,
        Holders::Season {
            live: is_live(call),
        },
    )
}

/// It is for one tournament only, since any member can make a tournament and win it.
fn for_tournament(cx: &Context, call: &Call) -> Result<Outcome> {
    let id = call.args.number(TOURNAMENT).unwrap_or_default();
    let sql = "SELECT state FROM tournaments WHERE id = ? AND community = ?";
    if cx
        .db
        .maybe(sql, (id, server(call)?.0), value)?
        .is_none_or(State::is_over)
    {
        return Err(Code::BadArgument.because(text!(
            "No tournament that is open or running here has the number {}. `/tournament list` shows them.",
            id
        )));
    }
    set(cx, call, Holders::Tournament(id))
}

fn set(cx: &Context, call: &Call, holders: Holders) -> Result<Outcome> {
    let server = server(call)?;
    let role = call
        .args
        .role(ROLE)
        .ok_or_else(|| call.misused(text!("Say which role.")))?;
    call.ensure_we_can_post()?;
    let rules = RoleRule::all_in(cx, server.0)?;
    if rules.iter().filter(|rule| rule.role.id != role.id).count() >= MOST_ROLES {
        return Err(Code::Limit.because(text!(
            "I give {} roles here, which is the most allowed. `/roles remove` one first.",
            MOST_ROLES
        )));
    }
    RoleRule::set(cx, server, role, holders)?;
    let news = text!(
        "{} has me give the role *{}* to {}.",
        &call.player,
        &role.name,
        in_words(holders)
    );
    Ok(Outcome::default().post(call.place.id, news))
}

fn in_words(holders: Holders) -> Text {
    match holders {
        Holders::Band { from, to, live } => {
            let band = match (from, to) {
                (0, HIGHEST) => Text::default(),
                (_, HIGHEST) => text!(" with a rating of {} or more", from),
                (0, _) => text!(" with a rating of up to {}", to),
                _ => text!(" with a rating from {} to {}", from, to),
            };
            text!(
                "those on the {} leaderboard{}",
                Pool::new(live).name(),
                band
            )
        }
        Holders::Season { live: None } => {
            text!("the winner of each table, whenever a season closes")
        }
        Holders::Season { live: Some(live) } => {
            text!(
                "the winner of the {} table, whenever a season closes",
                Pool::new(live).name()
            )
        }
        Holders::Tournament(id) => text!("the winner of tournament {}", id),
    }
}

fn list(cx: &Context, call: &Call) -> Result<Outcome> {
    let (mut lines, mut rows, mut buttons) = (Vec::new(), Vec::new(), Vec::new());
    for rule in RoleRule::all_in(cx, server(call)?.0)? {
        let (holders, name) = (rule.given_to(cx)?.len(), &rule.role.name);
        let obstacle = roles::retry(cx.db, &rule.role.id)?
            .map(|obstacle| text!(" My last try failed, and I am trying again. {}", obstacle));
        let members = counted(holders, "member");
        lines.push(text!(
            "#{} *{}* is for {}: {}.{}",
            rule.id,
            name,
            in_words(rule.holders),
            members,
            obstacle
        ));
        rows.push(json!({"id": rule.id, "name": name, "holders": holders}));
        buttons.push(Button::shortcut(
            format!("Remove #{}", rule.id),
            format!("roles remove number:{}", rule.id),
        ));
    }
    if lines.is_empty() {
        lines.push(text!(
            "I give no roles here. `/roles rating`, `/roles season` and `/roles tournament` each add one."
        ));
    }
    Ok(Outcome::answer(Message::from(Text::join(lines, "\n")).buttons(buttons)).rows(rows))
}

fn remove(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut rules = RoleRule::all_in(cx, server(call)?.0)?.into_iter();
    let Some(rule) = rules.find(|rule| Some(rule.id) == call.args.number(NUMBER)) else {
        let cause = text!("I give no role with that number. `/roles list` shows those that I do.");
        return Err(Code::BadArgument.because(cause));
    };
    let news = text!(
        "{} has me stop giving the role *{}*, and take it back.",
        &call.player,
        &rule.role.name
    );
    rule.remove(cx)?;
    Ok(Outcome::default().post(call.place.id, news))
}

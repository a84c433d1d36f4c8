//! `report`, and `admin reports` where those wait. Only the reporter and the admins see one.

mod list;

use std::time::Duration;

pub use list::REPORTS;

use super::options::{self, REASON};
use crate::db::{Sql, tuple, value};
use crate::games::{StoredGame, pick};
use crate::identity::{Place, Player};
use crate::protocol::{
    AccountId, Code, CommunityId, GameId, Opt, Outcome, Person, Result, keep_secret, text, words,
};
use crate::runtime::{Call, Command, Context};
use crate::time::DAY;

pub const REPORT: Command = Command::new(
    "report",
    "Tell the admins here of a player",
    |cx, call| keep_secret(report(cx, call)),
)
.details(
    "Only the admins see it. From a direct chat, give the `game:` that you played against them, \
         and it goes to the admins of where that was.",
)
.main(PLAYER.spec)
.options(&[GAME.spec, WHY.spec]);

const PLAYER: Opt<Person> = Opt::person("player", "Whom");
const GAME: Opt<i64> =
    Opt::number("game", "The game in which it happened").recognised_by(words::is_number);
const WHY: Opt<String> = Opt::text(REASON.spec.key, "What happened")
    .extent(REASON.spec.extent)
    .cued_by(&["because", "for"]);

pub const EXPIRY_JOB: &str = "report_expiry";
const LIFETIME: Duration = DAY.saturating_mul(90);
/// Of those that wait in one community: the most in all, and by one player.
const MOST_HERE: usize = 100;
const MOST_EACH: usize = 3;

/// Who has reported a player is the reporter's secret, so it is left out.
pub const EXPORT: (&str, &str) = (
    "reports",
    "SELECT community, at AS made_at, other.name AS player, game, reason FROM reports
     JOIN accounts AS own ON own.id = reporter JOIN accounts AS other ON other.id = subject
     WHERE own.player = ?1",
);
pub const EXPORT_READERS: (&str, &str) = (
    "told_of_reports",
    "SELECT community FROM report_readers JOIN accounts ON id = account WHERE player = ?1",
);
pub const ERASE: &str = "WITH mine AS (SELECT id FROM accounts WHERE player = ?1)
                         DELETE FROM reports WHERE reporter IN mine OR subject IN mine";
pub const ERASE_READERS: &str =
    "DELETE FROM report_readers WHERE account IN (SELECT id FROM accounts WHERE player = ?1)";

fn report(cx: &Context, call: &Call) -> Result<Outcome> {
    let game = pick::named(cx, call)?
        .map(|id| pick::visible(cx, call, id))
        .transpose()?;
    let (player, account) = subject(cx, call, game.as_ref())?;
    let community = community(call, game.as_ref())?;
    let game = game.map(|stored| stored.id);
    ensure_room(cx, call, community, (account, game))?;

    let sql = "INSERT INTO reports (community, at, reporter, subject, game, reason)
               VALUES (?, ?, ?, ?, ?, ?) RETURNING id";
    let row = (
        community,
        cx.now,
        call.account,
        account,
        game,
        options::reason(call)?,
    );
    let id = cx.db.one(sql, row, value)?;
    let thanks = text!(
        "Your report of {} is with the admins. I tell nobody else of it.",
        &player
    );
    Ok((Outcome::answer(thanks).then(call.warn_if_public()))
        .then(tell_readers(cx, call, community)?)
        .job(EXPIRY_JOB, id, Some(cx.now + LIFETIME)))
}

/// Whom the caller names, or else their opponent in the `game`.
fn subject(cx: &Context, call: &Call, game: Option<&StoredGame>) -> Result<(Player, AccountId)> {
    let opponent = game.and_then(|stored| {
        let seat = &stored.seats[!stored.side_of(call.player.id)?];
        Some((seat.player.clone(), seat.account?))
    });
    let is_computer = call.args.person(PLAYER).is_some_and(Person::is_computer);
    let cause = match (call.player_in(cx, PLAYER)?.or(opponent), game) {
        (Some((player, _)), _) if player.id == call.player.id || is_computer => {
            text!("Name another person.")
        }
        (Some((player, _)), Some(stored)) if stored.side_of(player.id).is_none() => {
            text!("{} did not play in game {}.", &player, stored.id)
        }
        (Some(found), _) => return Ok(found),
        (None, _) => text!("Say whom you are reporting."),
    };
    Err(Code::BadArgument.because(text!(
        "{} For example: `/report bob game:3 reason:engine use`",
        cause
    )))
}

/// Where the caller spoke, or from a direct chat where they sat in the `game`.
fn community(call: &Call, game: Option<&StoredGame>) -> Result<CommunityId> {
    let seat = game.and_then(|stored| {
        stored.seats[stored.side_of(call.player.id)?]
            .place
            .community
    });
    let found = call
        .place
        .community
        .or(game.and_then(|it| it.rated_in))
        .or(seat);
    found.ok_or_else(|| {
        Code::NotAllowed.because(text!(
            "A report goes to the admins of a server or room. Send it there, or add a `game:` that \
             you played there. `/block` keeps somebody from challenging you."
        ))
    })
}

fn ensure_room(
    cx: &Context,
    call: &Call,
    community: CommunityId,
    about: (AccountId, Option<GameId>),
) -> Result<()> {
    let sql =
        "SELECT player = ?, subject, game FROM reports JOIN accounts ON accounts.id = reporter
               WHERE community = ?";
    let waiting: Vec<(bool, AccountId, Option<GameId>)> =
        cx.db.all(sql, (call.player.id, community), tuple)?;
    let if_own = |&(is_own, subject, game): &(bool, _, _)| is_own.then_some((subject, game));
    let own = Vec::from_iter(waiting.iter().filter_map(if_own));
    let cause = if own.contains(&about) {
        text!("You have reported that already, and it is waiting for an admin.")
    } else if own.len() >= MOST_EACH {
        text!(
            "You have {} reports waiting, which is the most allowed. An admin must close one first.",
            MOST_EACH
        )
    } else if waiting.len() >= MOST_HERE {
        text!(
            "The admins have {} reports waiting, which is the most allowed. Tell one of them yourself.",
            MOST_HERE
        )
    } else {
        return Ok(());
    };
    Err(Code::Limit.because(cause))
}

/// Tells the admins who asked that there is a new report, but not what it says, and only once until
/// they read the list. Somebody who is no longer an admin cannot read it, and so hears no more.
fn tell_readers(cx: &Context, call: &Call, community: CommunityId) -> Result<Outcome> {
    let sql =
        "UPDATE report_readers SET is_told = 1 WHERE community = ? AND NOT is_told AND account != ?
               RETURNING account, place";
    let mut outcome = Outcome::default();
    for (account, asked_in) in cx.db.all(sql, (community, call.account), tuple)? {
        let news = text!(
            "There is a new report. To read it, say `/admin reports` in {}",
            Place::load(cx.db, asked_in)?.link()
        );
        let chat = Place::direct_chat(cx.db, &Player::of_account(cx.db, account)?)?;
        if let Some(chat) = chat {
            outcome = outcome.post(chat.id, news);
        }
    }
    Ok(outcome)
}

pub fn expire(cx: &Context, id: i64) -> Result<Outcome> {
    cx.db.run("DELETE FROM reports WHERE id = ?", [id])?;
    Ok(Outcome::default())
}

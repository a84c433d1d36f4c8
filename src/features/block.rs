//! `block`: keeping somebody's challenges away.

use super::challenge;
use crate::db::{Sql, value};
use crate::identity::Player;
use crate::protocol::{
    AccountId, Code, Kind, Message, Opt, Outcome, Person, PlayerId, Result, Spec, Text, text,
};
use crate::runtime::{Call, Command, Context, Feature};

pub const FEATURE: Feature = Feature {
    title: "You",
    commands: &[
        Command {
            spec: Spec::new(
                "block",
                "Stop someone from challenging you, or list whom you have blocked",
            )
            .details("They also cannot accept your open challenges. Games that have started go on.")
            .main(Opt::new("player", Kind::Person, "Whom to block")),
            run: block,
        },
        Command {
            spec: Spec::new("unblock", "Let someone challenge you again")
                .main(Opt::new("player", Kind::Person, "Whom to unblock").required()),
            run: unblock,
        },
    ],
    transfer: Some(transfer),
    // Who has blocked a player is the blocker's secret.
    export: &[(
        "blocks",
        "SELECT name FROM blocks JOIN players ON id = blocked WHERE player = ?1",
    )],
    erase: &["DELETE FROM blocks WHERE ?1 IN (player, blocked)"],
    ..Feature::NONE
};

const MOST_BLOCKED: usize = 500;
const MOST_LISTED: usize = 25;

fn secretly(text: Text) -> Outcome {
    Outcome::answer(Message::from(text).secret_if(true))
}

fn block(cx: &Context, call: &Call) -> Result<Outcome> {
    let sql = "SELECT name FROM blocks JOIN players ON id = blocked WHERE player = ?
               ORDER BY name";
    let names: Vec<String> = cx.db.all(sql, [call.player.id], value)?;
    let Some((other, _)) = call.player_in(cx, "player")? else {
        let list = Text::short_list(names.iter().map(Text::from), MOST_LISTED, "and");
        return Ok(secretly(if names.is_empty() {
            text!("You have blocked nobody.")
        } else {
            text!("You have blocked {}. `/unblock` undoes that.", list)
        }));
    };
    if other.id == call.player.id {
        return Err(
            Code::BadArgument.because(text!("You can't block yourself. Name someone else."))
        );
    }
    if call.args.person("player").is_some_and(Person::is_computer) {
        return Err(Code::BadArgument.because(text!(
            "The computer plays only when you ask it to, so there is nothing to block."
        )));
    }
    if names.len() >= MOST_BLOCKED {
        return Err(Code::Limit.because(text!(
            "You have blocked {} people, which is the most allowed. `/unblock` one first.",
            MOST_BLOCKED
        )));
    }
    cx.db.run(
        "INSERT OR IGNORE INTO blocks VALUES (?, ?)",
        (call.player.id, other.id),
    )?;
    let done = secretly(text!(
        "{} can no longer challenge you or accept your challenges. `/unblock` undoes that.",
        &other
    ));
    Ok(done.then(challenge::withdraw_between(cx, call.player.id, other.id)?))
}

fn unblock(cx: &Context, call: &Call) -> Result<Outcome> {
    let other = call.player_in(cx, "player")?.map(|(other, _)| other);
    let sql = "DELETE FROM blocks WHERE player = ? AND blocked = ?";
    let pair = (call.player.id, other.as_ref().map(|other| other.id));
    Ok(secretly(match cx.db.run(sql, pair)? {
        0 => text!("You had not blocked {}.", other.as_ref()),
        _ => text!("{} can challenge you again.", other.as_ref()),
    }))
}

/// Refuses `asker` a game with `other` if either has blocked the other.
pub fn ensure_welcome(cx: &Context, asker: &Player, other: &Player) -> Result<()> {
    let sql = "SELECT EXISTS (SELECT 1 FROM blocks WHERE player = ? AND blocked = ?)";
    if cx.db.one(sql, (asker.id, other.id), value)? {
        let cause = text!("You have blocked {}. `/unblock` them first.", other);
        return Err(Code::NotAllowed.because(Message::from(cause).secret_if(true)));
    }
    if cx.db.one(sql, (other.id, asker.id), value)? {
        return Err(Code::NotAllowed.because(text!(
            "{} is not available for a game with you. Try someone else.",
            other
        )));
    }
    Ok(())
}

/// Blocks are copied in both directions, so that neither linking nor unlinking sheds one.
fn transfer(cx: &Context, from: PlayerId, to: PlayerId, _: Option<AccountId>) -> Result<Outcome> {
    let sql = "INSERT OR IGNORE INTO blocks
               SELECT ?2, blocked FROM blocks WHERE player = ?1
               UNION SELECT player, ?2 FROM blocks WHERE blocked = ?1";
    cx.db.run(sql, (from, to))?;
    cx.db.run(
        "DELETE FROM blocks WHERE player = ?2 AND blocked IN (?1, ?2)",
        (from, to),
    )?;
    let sql = "DELETE FROM blocks WHERE (player = ?1 OR blocked = ?1)
               AND NOT EXISTS (SELECT 1 FROM accounts WHERE player = ?1)";
    cx.db.run(sql, [from])?;
    Ok(Outcome::default())
}

//! `vacation`: stopping a player's correspondence clocks, out of a yearly allowance.

use crate::club::preferences::Preferences;
use crate::club::vacations;
use crate::game::Clock;
use crate::games::vacation::{END_JOB, end, is_back, tell};
use crate::games::{StoredGame, seats};
use crate::identity::Player;
use crate::protocol::{Code, Opt, Outcome, PlayerId, Result, Text, text};
use crate::runtime::{Call, Command, Context, Feature, Section};
use crate::time::{DAY, HOUR, Moment, in_words, parse_length};

pub const FEATURE: Feature = Feature {
    section: Section::Time,
    commands: &[COMMAND],
    jobs: &[(END_JOB, expire)],
    ..Feature::NONE
};

const COMMAND: Command = Command::new(
    "vacation",
    "Stop your correspondence clocks for a while",
    run,
)
.details(
    "It comes out of an allowance for each calendar year. Your opponents are told. Moving \
     ends it, and what you did not use is returned.",
)
.main(LENGTH.spec);

const LENGTH: Opt<String> = Opt::text(
    "length",
    "Such as 7d, or end; leave it out to see what you have left",
);

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let me = &call.player;
    let prefs = Preferences::load(cx, me.id)?;
    let until = vacations::current(cx, me.id)?.map(|until| prefs.time(until));
    let typed = call.args.text(LENGTH).map(str::to_lowercase);
    let typed = typed.as_deref().map(|it| it.trim_end_matches(['.', '!']));
    let ending = matches!(typed, Some("end" | "off" | "stop" | "cancel"));
    match (typed, until) {
        (None, None) => {
            let how = (vacations::left(cx, me.id)? >= HOUR)
                .then(|| text!(" To take some: `/vacation 7d`"));
            Ok(Outcome::answer(vacations::balance(cx, me.id)?.and(how)))
        }
        (None, Some(until)) => Ok(Outcome::answer(text!(
            "You are on vacation until {}. {} `/vacation end` ends it early.",
            until,
            vacations::balance(cx, me.id)?
        ))),
        (_, Some(_)) if ending => end(cx, me, None),
        (_, None) if ending => Err(Code::NotAllowed.because(text!(
            "You are not on vacation. {}",
            vacations::balance(cx, me.id)?
        ))),
        (_, Some(until)) => Err(Code::NotAllowed.because(text!(
            "You are already on vacation until {}. To change that, `/vacation end` it and take a \
             new one.",
            until
        ))),
        (Some(typed), None) => begin(cx, me, typed, &prefs),
    }
}

fn begin(cx: &Context, me: &Player, typed: &str, prefs: &Preferences) -> Result<Outcome> {
    let length = parse_length(typed.trim_start_matches("for "), Some(DAY));
    let Some(length) = length.filter(|&length| length >= HOUR) else {
        return Err(Code::BadArgument.because(text!(
            "`{}` is not a length of an hour or more. Try `/vacation 7d` or `/vacation end`.",
            Text::quoted(typed)
        )));
    };
    if length > vacations::left(cx, me.id)? {
        return Err(Code::Limit.because(text!(
            "That is more than your allowance. {}",
            vacations::balance(cx, me.id)?
        )));
    }
    let until = cx.now + length;
    vacations::begin(cx, me.id, until)?;
    let answer = text!(
        "Your correspondence clocks are stopped until {}, or until you move. {}",
        prefs.time(until),
        vacations::balance(cx, me.id)?
    );
    Ok(Outcome::answer(answer).then(announce(cx, me, until)?))
}

/// Tells the opponents, and sets the timer for the vacation's end.
fn announce(cx: &Context, player: &Player, until: Moment) -> Result<Outcome> {
    let told = tell(cx, player, None, |prefs| {
        text!(
            "{} is on vacation until {}, with their clock stopped.",
            player,
            prefs.time(until)
        )
    })?;
    Ok(told.job(END_JOB, player.id.0, Some(until)))
}

/// Warns of a game that is low on time, since a reminder sent before the vacation is not repeated.
fn expire(cx: &Context, player: i64) -> Result<Outcome> {
    let player = Player::load(cx.db, PlayerId(player))?;
    if let Some(until) = vacations::current(cx, player.id)? {
        return announce(cx, &player, until);
    }
    let told = tell(cx, &player, None, |_| is_back(&player))?;
    let waiting = seats::by_urgency(cx, player.id)?;
    let Some(first) = waiting
        .iter()
        .find(|game| game.seat.my_turn && !game.is_live())
    else {
        return Ok(told);
    };
    let Some(stored) = StoredGame::unless_damaged(cx, first.seat.game)? else {
        return Ok(told);
    };
    let is_low = |it: &&Clock| !it.has_run_out(cx.now) && it.left(cx.now) < it.allotted() / 5;
    let Some(clock) = stored.game.clock.as_ref().filter(is_low) else {
        return Ok(told);
    };
    let warning = text!(
        "{}, your vacation is over, and game {} has only {} on its clock.",
        stored.player(first.seat.side).ping(),
        stored.id,
        in_words(clock.left(cx.now))
    );
    Ok(told.post(first.seat.place.id, warning))
}

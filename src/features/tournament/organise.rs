//! What an organiser does: create a tournament, start it, extend a round, or call it off.

use std::cmp::Reverse;

use super::event::{Event, State};
use super::options::{CONFIRM, ENDS, GROUP, NAME, NUMBER, ROUNDS, RULES};
use super::period::{self, Ends};
use super::pick::{self, Purpose};
use super::rules::Rules;
use super::{notices, rounds};
use crate::club::{access, ratings};
use crate::db::{Sql, tuple};
use crate::game::Ending;
use crate::games::{StoredGame, ending, start};
use crate::identity::Player;
use crate::protocol::{Code, GameId, Message, Outcome, Result, Style, Text, counted, text};
use crate::runtime::{Call, Command, Context};

pub const CREATE: Command = Command::new(
    "tournament create",
    "Open a new tournament for entries",
    create,
)
.aliases(&["new", "make"])
.example("swiss Winter Cup time:3d")
.main(NAME.spec)
.options(RULES);

pub const START: Command = Command::new(
    "tournament start",
    "Close the entries and pair the first round",
    start,
)
.aliases(&["begin"])
.main(NAME.spec)
.options(&[NUMBER.spec, ROUNDS.spec, GROUP.spec, ENDS.spec]);

pub const EXTEND: Command = Command::new(
    "tournament extend",
    "Give the running games more time",
    extend,
)
.main(NAME.spec)
.options(&[ENDS.found_by(Ends::find).spec, NUMBER.spec]);

pub const CANCEL: Command = Command::new("tournament cancel", "Call a tournament off", cancel)
    .destructive()
    .main(NAME.spec)
    .options(&[NUMBER.spec, CONFIRM.spec]);

/// Aborts one game of a cancelled tournament.
pub const ABORT_JOB: &str = "abort_cancelled";
const LONGEST_NAME: usize = 60;
/// Of those that are not over: the most in one community, and by one member who is no admin.
const MOST_HERE: usize = 25;
const MOST_EACH: usize = 3;

fn create(cx: &Context, call: &Call) -> Result<Outcome> {
    ensure_room(cx, call)?;
    access::ensure_allowed(cx, call)?;
    call.ensure_we_can_post()?;
    let name = Player::tidy(call.args.text(NAME).unwrap_or_default());
    if name.chars().count() > LONGEST_NAME {
        return Err(Code::Limit.because(text!(
            "A name has at most {} characters. Shorten it.",
            LONGEST_NAME
        )));
    }
    let event = Event::create(cx, call, &name, Rules::read(cx, call)?)?;
    let throttled = notices::warn_if_throttled(cx, &event)?;
    Ok(start::warn_of_missing_permissions(call)
        .then(throttled)
        .post(event.place.id, notices::invitation(cx, &event)))
}

fn ensure_room(cx: &Context, call: &Call) -> Result<()> {
    let sql = "SELECT count(*), count(*) FILTER (WHERE creator = ?2) FROM tournaments
               WHERE community = ?1 AND state IN ('open', 'running')";
    let who = (pick::community(call)?, call.player.id);
    let whose = match cx.db.one(sql, who, tuple::<(usize, usize)>)? {
        (here @ MOST_HERE.., _) => text!("There are {} tournaments here", here),
        (_, own @ MOST_EACH..) if !call.admin => text!("You have {} tournaments", own),
        _ => return Ok(()),
    };
    Err(Code::Limit.because(text!(
        "{} open or running, which is the most allowed. One must end or be cancelled first.",
        whose
    )))
}

pub fn ensure_organiser(call: &Call, event: &Event, action: &str) -> Result<()> {
    if call.admin || call.player.id == event.creator.id {
        return Ok(());
    }
    Err(Code::NotAllowed.because(text!(
        "Only {}, who created {}, or an admin can {}. Ask one of them.",
        &event.creator,
        event.title(),
        action
    )))
}

/// Refuses unless the tournament is in one of the `wanted` states.
pub fn ensure_state(call: &Call, event: &Event, wanted: &[State]) -> Result<()> {
    let (state, next) = match event.state {
        state if wanted.contains(&state) => return Ok(()),
        State::Open => ("has not started", "start"),
        State::Running => ("has already started", "show"),
        State::Finished => ("is over", "show"),
        State::Cancelled => ("was cancelled", "show"),
    };
    let code = match call.pressed {
        true => Code::Stale,
        false => Code::NotAllowed,
    };
    Err(code.because(text!(
        "{} {}, so nothing was changed. Try `/tournament {} {}`.",
        event.title(),
        state,
        next,
        event.id
    )))
}

fn start(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut event = pick::event(cx, call, Purpose::Start)?;
    ensure_state(call, &event, &[State::Open])?;
    ensure_organiser(call, &event, "start it")?;
    let players = event.entrants.len();
    if players < 2 {
        return Err(Code::NotAllowed.because(text!(
            "{} has {}, and needs at least 2. They enter with `/tournament join {}`.",
            event.title(),
            counted(players, "player"),
            event.id
        )));
    }
    if event.place.shares_channel_with(&call.place) {
        call.ensure_we_can_post()?;
    }
    let asked = event.rules.amended(cx, call)?;
    asked.ensure_playable(players)?;
    event.rules = asked;
    event.rules.ends = asked.ends.map(|ends| ends.as_length(cx.now)).transpose()?;
    event.rules.rounds = asked.rounds.map(|_| event.rounds());
    event.state = State::Running;

    for entrant in &mut event.entrants {
        let rating = ratings::rating_of(cx, event.community, entrant.player.id, asked.is_live())?;
        entrant.rating = Some(rating);
    }
    event.entrants.sort_by_key(|it| Reverse(it.rating));
    event.save_seeds(cx)?;

    let shortened = (asked.rounds != event.rules.rounds)
        .then_some(" More rounds than that would repeat a pairing.");
    let news = text!(
        "{} begins with {} players: {}{}",
        event.title(),
        players,
        event.rules.in_words(cx),
        shortened
    );
    let begun = notices::announce(call, &event, text!("It has started."), news)
        .remove_buttons(notices::entries(&event))
        .then(notices::warn_if_throttled(cx, &event)?);
    let first_round = rounds::advance(cx, event)?;
    Ok(begun.then(first_round).about_no_game())
}

/// A round is never made shorter, since that would let an organiser escape a lost game.
fn extend(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut event = pick::event(cx, call, Purpose::Extend)?;
    ensure_state(call, &event, &[State::Running])?;
    ensure_organiser(call, &event, "extend a round")?;
    let Some((period, due)) = event.period.zip(event.due(cx)?) else {
        return Err(Code::NotAllowed.because(text!(
            "{} has no end date, so only its clocks limit it.",
            event.title()
        )));
    };
    let ends = (call.args.text(ENDS)).map(|typed| Ends::read(cx, call, typed));
    let Some(extra) = ends.transpose()?.and_then(|ends| ends.beyond(due)) else {
        return Err(Code::BadArgument.because(text!(
            "Play now ends {}. Give a later date, or a length: \
             `/tournament extend number:{} ends:7d`",
            period::shown(cx, due),
            event.id
        )));
    };
    event.period = Some(period.extended(extra));
    event.save(cx)?;
    let news = text!(
        "{} gave the running games of {} more time: until {}.",
        &call.player,
        event.title(),
        event.due(cx)?.map(|due| period::shown(cx, due))
    );
    let done = notices::announce(call, &event, text!("Done."), news);
    Ok(done.then(event.set_timers(cx)?))
}

/// Games that have begun are played out, so that nobody escapes a loss by cancelling.
fn cancel(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut event = pick::event(cx, call, Purpose::Cancel)?;
    ensure_state(call, &event, &[State::Open, State::Running])?;
    ensure_organiser(call, &event, "cancel it")?;
    let was_running = event.state == State::Running;
    let warning = was_running.then(|| text!("Cancel {} for all its players?", event.title()));
    if let Some(question) = confirmation(call, &event, "cancel", warning) {
        return Ok(question);
    }
    (event.state, event.period) = (State::Cancelled, None);
    event.save(cx)?;

    let rest = was_running.then_some(" Games in which both sides have moved are played out.");
    let news = text!("{} cancelled {}.{}", &call.player, event.title(), rest);
    let done = notices::announce(call, &event, text!("It is cancelled."), news);
    let aborted = cx.for_each(ABORT_JOB, event.running().map(|(game, _)| game.0))?;
    Ok(done
        .then(event.set_timers(cx)?)
        .remove_buttons(notices::entries(&event))
        .then(aborted))
}

pub fn abort(cx: &Context, game: i64) -> Result<Outcome> {
    let stored = StoredGame::load(cx, GameId(game))?;
    if stored.game.begun || stored.game.ending.is_some() {
        return Ok(Outcome::default());
    }
    let cause = text!("{} was cancelled.", Event::of_game(cx, stored.id)?.title());
    ending::cut_short(cx, stored, Ending::ABORTED, &cause)
}

/// Asks `question` before `action`, or says that nothing changed after a no. `None` means go ahead.
pub fn confirmation(
    call: &Call,
    event: &Event,
    action: &str,
    question: Option<Text>,
) -> Option<Outcome> {
    let button = |label, answer| event.button(label, &format!("{action} confirm:{answer}"));
    let buttons = [
        button("Confirm", "yes").style(Style::Yes),
        button("Carry on", "no").style(Style::No),
    ];
    let message = match call.args.yes_no(CONFIRM) {
        Some(true) => return None,
        Some(false) => text!("Nothing was changed.").into(),
        None => Message::from(question?.and(" That cannot be undone.")).buttons(buttons),
    };
    Some(Outcome::answer(message))
}

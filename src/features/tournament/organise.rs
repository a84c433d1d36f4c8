//! What an organiser does: create a tournament, extend a round, or call it off.

use super::event::Event;
use super::notices;
use super::options::{ENDS, NAME, NUMBER, RULES};
use super::period::{self, Ends};
use super::pick::{self, Purpose};
use super::rules::Rules;
use crate::club::access;
use crate::club::events::{self, CONFIRM, State};
use crate::db::{Sql, tuple};
use crate::game::Ending;
use crate::games::{StoredGame, ending, start};
use crate::protocol::{Code, GameId, Outcome, Result, text};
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
/// Of those that are not over: the most in one community, and by one member who is no admin.
const MOST_HERE: usize = 25;
const MOST_EACH: usize = 3;

fn create(cx: &Context, call: &Call) -> Result<Outcome> {
    ensure_room(cx, call)?;
    access::ensure_allowed(cx, call)?;
    call.ensure_we_can_post()?;
    let event = Event::create(
        cx,
        call,
        &events::read_name(call, NAME)?,
        Rules::read(cx, call)?,
    )?;
    let throttled = notices::warn_if_throttled(cx, &event)?;
    Ok(start::warn_of_missing_permissions(call)
        .then(throttled)
        .then(event.set_start_timers(cx))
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

/// A round is never made shorter, since that would let an organiser escape a lost game.
fn extend(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut event = pick::event(cx, call, Purpose::Extend)?;
    event.ensure_state(call, &[State::Running])?;
    event.ensure_organiser(call, "extend a round")?;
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
    Ok(done.then(event.set_end_timers(cx)?))
}

/// Games that have begun are played out, so that nobody escapes a loss by cancelling.
fn cancel(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut event = pick::event(cx, call, Purpose::Cancel)?;
    event.ensure_state(call, &[State::Open, State::Running])?;
    event.ensure_organiser(call, "cancel it")?;
    let was_running = event.state == State::Running;
    let warning = was_running.then(|| text!("Cancel {} for all its players?", event.title()));
    if let Some(question) = event.confirmation(call, "cancel", warning) {
        return Ok(question);
    }
    (event.state, event.period, event.rules.starts) = (State::Cancelled, None, None);
    event.save(cx)?;

    let rest = was_running.then_some(" Games in which both sides have moved are played out.");
    let news = text!("{} cancelled {}.{}", &call.player, event.title(), rest);
    let done = notices::announce(call, &event, text!("It is cancelled."), news);
    let aborted = cx.for_each(ABORT_JOB, event.running().map(|(game, _)| game.0))?;
    Ok(done
        .then(event.set_end_timers(cx)?)
        .remove_buttons(event.invitation_topic())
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

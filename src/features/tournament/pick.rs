//! Which tournaments can be seen from a place, and which of them a command is about.

use serde_json::json;

use super::event::Event;
use super::options::{ENDS, GROUP, NAME, NUMBER, ROUNDS};
use super::rules::Rules;
use super::store;
use crate::club::events::State;
use crate::db::{Json, Sql};
use crate::identity::Place;
use crate::protocol::{
    Button, Code, CommunityId, Message, Outcome, PlayerId, Result, Text, counted, text, words,
};
use crate::runtime::{Call, Command, Context};

pub const LIST: Command =
    Command::new("tournament list", "List the tournaments here", list).main(words::REMARK.spec);

const MOST_LISTED: usize = 25;
const MOST_CHOICES: usize = 10;

/// What a tournament is wanted for, which may tell one from the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Join,
    Start,
    Leave,
    Extend,
    Edit,
    /// Adding or withdrawing somebody else.
    Manage,
    Cancel,
    Standings,
    Results,
}

/// Enough of a tournament to choose it by.
struct EventSummary {
    id: i64,
    name: String,
    state: State,
    rules: Rules,
    players: usize,
    place: Place,
    created_by_caller: bool,
    entered_by_caller: bool,
}

pub fn community(call: &Call) -> Result<CommunityId> {
    call.place.community.ok_or_else(|| {
        Code::NotAllowed.because(text!(
            "A tournament belongs to a server or room. Ask me again where it is played."
        ))
    })
}

/// Unfinished ones come first, and then the latest. One in a private channel is seen only there.
fn visible(cx: &Context, call: &Call) -> Result<Vec<EventSummary>> {
    let sql = "SELECT places.*, event.id AS event, name, state, rules, creator = ?2 AS created,
                      (SELECT count(*) FROM entrants WHERE tournament = event.id) AS players,
                      event.id IN (SELECT tournament FROM entrants
                                   WHERE player = ?2 AND NOT withdrawn) AS entered
               FROM tournaments AS event JOIN places ON places.id = place
               WHERE event.community = ?1
               ORDER BY state IN ('finished', 'cancelled'), event.id DESC";
    let mut all = cx.db.all(sql, (community(call)?, call.player.id), |row| {
        Ok(EventSummary {
            id: row.get("event")?,
            name: row.get("name")?,
            state: row.get("state")?,
            rules: row.get::<_, Json<_>>("rules")?.0,
            players: row.get("players")?,
            place: Place::from_row(row)?,
            created_by_caller: row.get("created")?,
            entered_by_caller: row.get("entered")?,
        })
    })?;
    all.retain(|summary| summary.place.is_visible_from(&call.place));
    Ok(all)
}

/// The tournament that the command names, or else the only one that makes sense for `purpose`.
pub fn event(cx: &Context, call: &Call, purpose: Purpose) -> Result<Event> {
    event_named(cx, call, purpose, call.args.text(NAME))
}

/// The same, with `given` as part of its name.
pub fn event_named(
    cx: &Context,
    call: &Call,
    purpose: Purpose,
    given: Option<&str>,
) -> Result<Event> {
    let (mut found, number) = (visible(cx, call)?, call.args.number(NUMBER));
    let name = given.unwrap_or_default().to_lowercase();
    found.retain(|it| number.is_none_or(|number| number == it.id));
    found.retain(|it| it.name.to_lowercase().contains(&name));
    prefer(&mut found, |it| it.name.to_lowercase() == name);
    prefer(&mut found, |it| match purpose {
        Purpose::Join | Purpose::Start => it.state == State::Open,
        Purpose::Extend => it.state == State::Running,
        Purpose::Results => it.state != State::Open,
        _ => true,
    });
    prefer(&mut found, |it| !it.state.is_over());
    prefer(&mut found, |it| match purpose {
        Purpose::Join => !it.entered_by_caller,
        Purpose::Leave => it.entered_by_caller,
        Purpose::Standings | Purpose::Results => true,
        _ => it.created_by_caller || call.admin,
    });
    prefer(&mut found, |it| it.place.shares_channel_with(&call.place));
    match &found[..] {
        [] => Err(Code::NoGame.because(match (number, given) {
            (None, None) => nothing_yet(),
            _ => text!("There is no such tournament here. `/tournament list` shows them all."),
        })),
        [only] => Event::load(cx, only.id),
        [latest, ..] if latest.state.is_over() => Event::load(cx, latest.id),
        several => Err(Code::WhichGame.because(which(several, purpose, call))),
    }
}

/// Whether a tournament here that is not over has just this name.
pub fn is_a_name(cx: &Context, call: &Call, typed: &str) -> Result<bool> {
    let is_named = |it: &EventSummary| it.name.to_lowercase() == typed.to_lowercase();
    Ok((visible(cx, call)?.iter()).any(|it| !it.state.is_over() && is_named(it)))
}

/// Whether `player` has entered a tournament here that is not over.
pub fn has_entered(cx: &Context, call: &Call, player: PlayerId) -> Result<bool> {
    let entered = store::entered_by(cx, player)?;
    Ok((visible(cx, call)?.iter()).any(|it| !it.state.is_over() && entered.contains(&it.id)))
}

/// Keeps only the summaries that pass `test`, if any does.
fn prefer(summaries: &mut Vec<EventSummary>, test: impl Fn(&EventSummary) -> bool) {
    if summaries.iter().any(&test) {
        summaries.retain(test);
    }
}

fn nothing_yet() -> Text {
    text!("There is no tournament here yet. `/tournament create` makes one.")
}

fn which(summaries: &[EventSummary], purpose: Purpose, call: &Call) -> Message {
    let shown = &summaries[..summaries.len().min(MOST_CHOICES)];
    let (name, options) = (call.command).map_or(("", &[][..]), |it| (it.name, it.options));
    let kept: String = (options.iter())
        .filter(|it| ["format", "round", "cancel"].contains(&it.key))
        .filter_map(|it| Some(format!(" {}:{}", it.key, call.args.as_typed(it)?)))
        .collect();
    let player = if purpose == Purpose::Manage {
        " player:…"
    } else {
        ""
    };
    let command = |it: &EventSummary| format!("{name}{kept} number:{}{player}", it.id);
    let names = shown.iter().map(|it| text!("{} ({})", &it.name, it.id));
    let more = (summaries.len() > shown.len()).then(|| text!("another in `/tournament list`"));
    let question = text!(
        "Which tournament do you mean: {}? Add its number, as in `/{}`",
        Text::list(names.chain(more), "or"),
        command(&shown[0])
    );
    // A button would lose these options, and so do something else than was asked.
    let args = &call.args;
    let is_bare = ![Purpose::Manage, Purpose::Edit].contains(&purpose)
        && args.text(ENDS).is_none()
        && args.number(ROUNDS).or(args.number(GROUP)).is_none();
    let button = |it: &EventSummary| Button::shortcut(&it.name, command(it));
    Message::from(question).buttons(shown.iter().map(button).filter(|_| is_bare))
}

fn list(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut summaries = visible(cx, call)?;
    summaries.truncate(MOST_LISTED);
    let Some(first) = summaries.first() else {
        return Ok(Outcome::answer(nothing_yet()));
    };
    let line = |it: &EventSummary| {
        let (format, players) = (it.rules.format.name(), counted(it.players, "player"));
        let details = text!("{}, {}, {}", format, players, it.state.name());
        text!("#{} *{}*: {}", it.id, &it.name, details)
    };
    let row = |it: &EventSummary| {
        json!({"id": it.id, "name": it.name, "format": it.rules.format, "state": it.state,
               "players": it.players})
    };
    let lines = Text::join(summaries.iter().map(line), "\n");
    let text = text!("{}\nTo see one: `/tournament show {}`", lines, first.id);
    Ok(Outcome::answer(text).rows(summaries.iter().map(row)))
}

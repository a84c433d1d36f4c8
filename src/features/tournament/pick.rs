//! Which tournaments can be seen from a place, and which of them a command is about.

use serde_json::json;

use super::action::Action;
use super::event::{Event, State};
use super::order::Order;
use super::rules::Rules;
use crate::db::{Json, Sql, value};
use crate::identity::{Place, Player};
use crate::protocol::{Button, Code, CommunityId, Message, Outcome, Result, Text, counted, text};
use crate::runtime::{Call, Context};

const MOST_LISTED: usize = 25;
const MOST_CHOICES: usize = 10;

/// Enough of a tournament to choose it by.
struct Listing {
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

/// Those that are not over come first, and then the latest. One in a private channel stays there.
fn visible(cx: &Context, call: &Call) -> Result<Vec<Listing>> {
    let sql = "SELECT places.*, event.id AS event, name, state, rules, creator = ?2 AS created,
                      (SELECT count(*) FROM entrants WHERE tournament = event.id) AS players,
                      event.id IN (SELECT tournament FROM entrants
                                   WHERE player = ?2 AND NOT withdrawn) AS entered
               FROM tournaments AS event JOIN places ON places.id = place
               WHERE event.community = ?1
               ORDER BY state IN ('finished', 'cancelled'), event.id DESC";
    let mut all = cx.db.all(sql, (community(call)?, call.player.id), |row| {
        Ok(Listing {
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
    all.retain(|listing| listing.place.is_visible_from(&call.place));
    Ok(all)
}

/// The tournament that `order` names, or else the only one that makes sense for its action.
pub fn event(cx: &Context, call: &Call, order: &Order) -> Result<Event> {
    let mut found = visible(cx, call)?;
    let name = order.name.as_deref().unwrap_or_default().to_lowercase();
    found.retain(|it| order.number.is_none_or(|number| number == it.id));
    found.retain(|it| it.name.to_lowercase().contains(&name));
    prefer(&mut found, |it| it.name.to_lowercase() == name);
    prefer(&mut found, |it| match order.action {
        Action::Join | Action::Start => it.state == State::Open,
        Action::Extend => it.state == State::Running,
        Action::Export | Action::Pairings => it.state != State::Open,
        _ => true,
    });
    prefer(&mut found, |it| !it.state.is_over());
    prefer(&mut found, |it| match order.action {
        Action::Join => !it.entered_by_caller,
        Action::Withdraw if order.player.is_none() => it.entered_by_caller,
        Action::Show | Action::Pairings | Action::Export => true,
        _ => it.created_by_caller || call.admin,
    });
    prefer(&mut found, |it| it.place.shares_channel_with(&call.place));
    match &found[..] {
        [] => Err(Code::NoGame.because(match (order.number, &order.name) {
            (None, None) => nothing_yet(),
            _ => text!("There is no such tournament here. `/tournament list` shows them all."),
        })),
        [only] => Event::load(cx, only.id),
        [latest, ..] if latest.state.is_over() => Event::load(cx, latest.id),
        several => Err(Code::WhichGame.because(which(several, order, call))),
    }
}

/// Takes the name in `withdraw bob` for a player's if it is an entrant's and no tournament's.
/// Otherwise it could fit part of a tournament's name, and withdraw the caller instead.
pub fn leaver(cx: &Context, call: &Call, order: &mut Order) -> Result<()> {
    let is_bare = order.player.is_none() && call.args.text("name").is_none();
    let name = (order.name.as_deref()).filter(|_| is_bare && order.action == Action::Withdraw);
    let Some(person) = name.and_then(|name| call.people.find(name).ok()) else {
        return Ok(());
    };
    let Some((player, _)) = Player::find(cx.db, call.place.platform, &person)? else {
        return Ok(());
    };
    let mut events = visible(cx, call)?;
    events.retain(|it| !it.state.is_over());
    let sql = "SELECT tournament FROM entrants WHERE player = ?";
    let entered: Vec<i64> = cx.db.all(sql, [player.id], value)?;
    let is_named = |it: &Listing| Some(it.name.to_lowercase()) == name.map(str::to_lowercase);
    if events.iter().any(|it| entered.contains(&it.id)) && !events.iter().any(is_named) {
        (order.name, order.player) = (None, Some(person));
    }
    Ok(())
}

/// Keeps only the listings that pass `test`, if any does.
fn prefer(listings: &mut Vec<Listing>, test: impl Fn(&Listing) -> bool) {
    if listings.iter().any(&test) {
        listings.retain(test);
    }
}

fn nothing_yet() -> Text {
    text!("There is no tournament here yet. `/tournament create` makes one.")
}

fn which(listings: &[Listing], order: &Order, call: &Call) -> Message {
    let shown = &listings[..listings.len().min(MOST_CHOICES)];
    let action = match order.action {
        Action::Export => format!("export {}", order.file.name()),
        action => match order.round {
            Some(round) => format!("{} round:{round}", action.name()),
            None => action.name().into(),
        },
    };
    let command = |it: &Listing| format!("tournament {action} number:{}", it.id);
    let names = shown.iter().map(|it| text!("{} ({})", &it.name, it.id));
    let more = (listings.len() > shown.len()).then(|| text!("another in `/tournament list`"));
    let question = text!(
        "Which tournament do you mean: {}? Add its number, as in `/{}`",
        Text::list(names.chain(more), "or"),
        command(&shown[0])
    );
    // A button would lose these options, and so do something else than was asked.
    let args = &call.args;
    let is_bare = order.player.is_none()
        && args.text("ends").is_none()
        && args.number("rounds").or(args.number("group")).is_none();
    let buttons = shown
        .iter()
        .map(|it| Button::shortcut(&it.name, command(it)));
    Message::from(question).buttons(buttons.filter(|_| is_bare))
}

pub fn list(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut listings = visible(cx, call)?;
    listings.truncate(MOST_LISTED);
    let Some(first) = listings.first() else {
        return Ok(Outcome::answer(nothing_yet()));
    };
    let line = |it: &Listing| {
        let (format, players) = (it.rules.format.name(), counted(it.players, "player"));
        text!(
            "#{} *{}*: {}, {}, {}",
            it.id,
            &it.name,
            format,
            players,
            it.state.name()
        )
    };
    let row = |it: &Listing| {
        json!({"id": it.id, "name": it.name, "format": it.rules.format, "state": it.state,
               "players": it.players})
    };
    let lines = Text::join(listings.iter().map(line), "\n");
    let text = text!("{}\nTo see one: `/tournament show {}`", lines, first.id);
    Ok(Outcome {
        rows: listings.iter().map(row).collect(),
        ..Outcome::answer(text)
    })
}

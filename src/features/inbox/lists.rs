//! The other lists of `games`: those to watch, one player's, finished ones and open challenges.

use serde_json::{Value, json};

use crate::chess::{ByColor, Color};
use crate::games::challenge::Challenge;
use crate::games::name::Name;
use crate::games::{StoredGame, seats};
use crate::protocol::paging::{self, LENGTH, Paging};
use crate::protocol::{
    Button, GameId, Message, Outcome, PlayerId, Result, Text, counted, text, with_halves,
};
use crate::runtime::{Call, Context, Suggestion};

/// One line of a list.
struct Item {
    text: Text,
    row: Value,
    /// The others here may not see it.
    is_private: bool,
}

/// The page that `call` asks for in a list of so many `lines`, which `command` shows.
fn page(call: &Call, lines: usize, command: &str) -> Result<Paging> {
    let paging = Paging::nearest(paging::asked(&call.args), lines);
    paging.ensure_as_asked(call.pressed, command)?;
    Ok(paging)
}

fn answer(heading: Text, items: Vec<Item>, paging: Paging, command: &str) -> Outcome {
    let lines = items.iter().map(|item| item.text.clone());
    let lines = [heading].into_iter().chain(lines).chain(paging.in_words());
    let list = Message::from(Text::join(lines, "\n"))
        .buttons(paging.buttons(command).filter(Button::fits))
        .secret_if(items.iter().any(|item| item.is_private));
    Outcome::answer(list).rows(items.into_iter().map(|item| item.row))
}

fn game_item(cx: &Context, call: &Call, id: GameId) -> Result<Item> {
    let Some(stored) = StoredGame::unless_damaged(cx, id)? else {
        return Ok(Item {
            text: text!("Game {}: damaged", id),
            row: json!({"id": id, "white": null, "black": null, "result": "*"}),
            is_private: false,
        });
    };
    let game = &stored.game;
    let result = game.ending.map_or("*", |ending| ending.result());
    let state = match game.ending {
        None => text!("move {}", game.line.position().move_number()),
        Some(_) if result == "*" => text!("no result"),
        Some(_) => with_halves(result).into(),
    };
    let ByColor { white, black } = ByColor::from_fn(|side| &stored.player(side).name);
    Ok(Item {
        text: text!("Game {}: {}, {}", id, stored.title(), state),
        row: json!({"id": id, "white": white, "black": black, "result": result}),
        is_private: stored.is_secret_for(call),
    })
}

/// The seats at the running games that can be watched from here, the oldest game first. A direct
/// chat has none to watch, but is within reach of all the caller's own.
fn running_seats(cx: &Context, call: &Call) -> Result<Vec<(GameId, PlayerId)>> {
    let mut all = seats::visible_from(cx, &call.place, true, None)?;
    if call.place.community.is_none() {
        let own = seats::running_of(cx, call.player.id)?.into_iter();
        all.extend(own.flat_map(|seat| [(seat.game, call.player.id), (seat.game, seat.opponent)]));
    }
    all.sort_unstable();
    Ok(all)
}

/// A page of `games`, under the heading that goes with the first game on it.
fn running(
    cx: &Context,
    call: &Call,
    games: &[GameId],
    command: &str,
    heading: impl FnOnce(Option<GameId>) -> Text,
) -> Result<Outcome> {
    let paging = page(call, games.len(), command)?;
    let shown = games.iter().skip(paging.skipped()).take(LENGTH);
    let items = shown.map(|&id| game_item(cx, call, id));
    let items = items.collect::<Result<_>>()?;
    let heading = heading(games.get(paging.skipped()).copied());
    Ok(answer(heading, items, paging, command))
}

pub fn all(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut games = Vec::from_iter(running_seats(cx, call)?.into_iter().map(|(game, _)| game));
    games.dedup();
    running(cx, call, &games, "games all", |first| match first {
        None => text!("No game is running here. `/challenge` starts one."),
        Some(id) => text!(
            "*Games here*: {} running. To see one: `/board game:{}`",
            games.len(),
            id
        ),
    })
}

/// A player with no game here reads the same as a name that nobody has.
pub fn of_player(cx: &Context, call: &Call, typed: &str) -> Result<Outcome> {
    let games = Name::new(cx, call, typed).games_among(running_seats(cx, call)?)?;
    let (name, command) = (Text::quoted(typed), format!("games {typed}"));
    running(cx, call, &games, &command, |first| match first {
        None => text!(
            "I see no running game of `{}` here. Try `/games all`, `/games finished` or \
             `/games open`.",
            name
        ),
        Some(id) => text!(
            "*Games of {} here*: {} running. To see one: `/board game:{}`",
            name,
            games.len(),
            id
        ),
    })
}

pub fn finished(cx: &Context, call: &Call) -> Result<Outcome> {
    let (me, command) = (call.player.id, "games finished");
    let count = seats::count_finished(cx, me)?;
    let paging = page(call, count, command)?;
    let shown = seats::past_opponents(cx, me, paging.skipped(), LENGTH)?;
    let heading = match shown.first() {
        None => text!("You have not finished a game yet. `/games` lists those that are running."),
        Some(&(id, _)) => text!(
            "*Your finished games*: {}, the latest first. To see one: `/board game:{}`",
            count,
            id
        ),
    };
    let items = shown.iter().map(|&(id, _)| game_item(cx, call, id));
    let items = items.collect::<Result<_>>()?;
    Ok(answer(heading, items, paging, command))
}

/// The challenges that the caller could accept from here, and those that they have made.
pub fn open(cx: &Context, call: &Call) -> Result<Outcome> {
    let (me, command) = (call.player.id, "games open");
    let mut all = Challenge::open_to_all_from(cx, &call.place)?;
    all.extend(Challenge::made_to(cx, me)?);
    all.extend(Challenge::made_by(cx, me)?);
    all.sort_by_key(|challenge| challenge.id);
    all.dedup_by_key(|challenge| challenge.id);
    let paging = page(call, all.len(), command)?;
    let heading = match all.len() {
        0 => text!("No challenge is open to you here. `/challenge` makes one for anyone."),
        count => text!("*{}*", counted(count, "open challenge")),
    };
    let item = |challenge: &Challenge| Item {
        text: challenge_line(call, challenge),
        row: challenge_row(challenge),
        is_private: is_private(call, challenge),
    };
    let items = all.iter().skip(paging.skipped()).take(LENGTH).map(item);
    Ok(answer(heading, items.collect(), paging, command))
}

/// "bob's challenge to alice (no clock, rated) is waiting", and how the caller answers it.
pub fn challenge_line(call: &Call, challenge: &Challenge) -> Text {
    let is_mine = challenge.is_by(call.player.id);
    let code = challenge.code.as_ref().filter(|_| is_mine);
    text!(
        "{} ({}) is waiting{}: `/{} challenge:{}`",
        challenge.in_words(),
        challenge.in_brief(),
        code.map(|code| text!(" for the code `{}`", code)),
        if is_mine { "cancel" } else { "accept" },
        challenge.id
    )
}

pub fn is_private(call: &Call, challenge: &Challenge) -> bool {
    challenge.code.is_some() || !challenge.is_visible_from(&call.place)
}

fn challenge_row(challenge: &Challenge) -> Value {
    let challenger = &challenge.challenger.player.name;
    let opponent = challenge.opponent.as_ref().map(|(player, _)| &player.name);
    let player = |side: Color| match side == challenge.terms.color {
        _ if !challenge.color_known => None,
        true => Some(challenger),
        false => opponent,
    };
    json!({
        "id": challenge.id,
        "white": player(Color::White),
        "black": player(Color::Black),
        "result": "*",
        "challenger": challenger,
        "opponent": opponent,
    })
}

/// Suggests the lists. A name is typed or mentioned.
pub fn suggest(_: &Context, _: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let lists = [
        ("all", "the running games that you can watch"),
        ("finished", "your finished games"),
        ("open", "the challenges that you can accept"),
    ];
    let typed = typed.trim().to_lowercase();
    let fitting = lists.into_iter().filter(|(it, _)| it.starts_with(&typed));
    let suggestions = fitting.map(|(list, summary)| Suggestion {
        label: format!("{list}: {summary}"),
        value: list.into(),
    });
    Ok(suggestions.collect())
}

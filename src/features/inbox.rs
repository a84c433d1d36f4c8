//! `games` and `next`: a player's games, those that wait for them first.

mod lists;

use serde_json::json;

use crate::club::preferences::Preferences;
use crate::games::challenge::Challenge;
use crate::games::seats::{self, SeatWithClock};
use crate::games::{StoredGame, board, pick, shown};
use crate::protocol::paging::{self, LENGTH, Paging};
use crate::protocol::{Button, GameId, Message, Opt, Outcome, Result, Style, Text, text, words};
use crate::runtime::{Call, Command, Context, Deferred, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Playing,
    commands: &[
        GAMES,
        Command::new("next", "Open the next game that waits for your move", next)
            .options(&[AFTER.spec]),
    ],
    suggesters: &[(WHICH.spec.key, lists::suggest)],
    ..Feature::NONE
};

const GAMES: Command = Command::new("games", "List your games, the most urgent first", games)
    .details(
        "`/games all` lists those that you can watch here, `/games bob` one player's, \
         `/games finished` your past ones, and `/games open` the open challenges.",
    )
    .prepared_by(|_, call| {
        let is_a_name = call
            .args
            .text(WHICH)
            .is_some_and(|which| words::number(which).is_none());
        Ok(is_a_name.then(|| Deferred::answer(call, games)))
    })
    .main(WHICH.spec)
    .options(&[PAGE.spec])
    .subcommands(&[
        Command::deferred("games all", "", |_, call| {
            Ok(Some(Deferred::answer(call, lists::all)))
        })
        .options(&[PAGE.spec]),
        Command::new("games finished", "", lists::finished).options(&[PAGE.spec]),
        Command::new("games open", "", lists::open).options(&[PAGE.spec]),
    ]);

const WHICH: Opt<String> = Opt::text(
    "which",
    "all, finished, open or a player's name; leave it out for your own",
)
.suggested();
const PAGE: Opt<i64> = paging::PAGE.recognised_by(words::is_number);
const AFTER: Opt<i64> = Opt::number("after", "A game to pass over");

fn games(cx: &Context, call: &Call) -> Result<Outcome> {
    let asked = match call
        .args
        .text(WHICH)
        .map(|which| (which, words::number(which)))
    {
        None => paging::asked(&call.args),
        // Discord puts whatever is typed first in this option.
        Some((_, Some(page))) => page.try_into().unwrap_or(usize::MAX),
        Some((name, None)) => return lists::of_player(cx, call, name),
    };
    let all = seats::by_urgency(cx, call.player.id)?;
    let paging = Paging::nearest(asked, all.len());
    paging.ensure_as_asked(call.pressed, "games")?;
    let shown = all
        .chunks(LENGTH)
        .nth(paging.number - 1)
        .unwrap_or_default();

    let waiting = all.iter().filter(|game| game.seat.my_turn).count();
    let mut lines = vec![match all.len() {
        0 => text!("You have no game running. `/challenge` starts one."),
        total => text!(
            "*Your games*: {} running, {} waiting for you.",
            total,
            waiting
        ),
    }];
    let prefs = Preferences::load(cx, call.player.id)?;
    lines.extend(shown.iter().map(|game| in_words(cx, game, &prefs)));
    lines.extend(paging.in_words());

    let next = (waiting > 0).then(|| Button::new("Next", "next").style(Style::Primary));
    let is_private = |game: &SeatWithClock| !game.seat.place.is_visible_from(&call.place);
    let list = Message::from(Text::join(lines, "\n"))
        .buttons(next.into_iter().chain(paging.buttons("games")))
        .secret_if(shown.iter().any(is_private));
    let outcome = Outcome::answer(list).rows(shown.iter().map(row));
    Ok(outcome.then(open_challenges(cx, call)?))
}

/// "Game 3 vs bob (as White): *your move*, due …", and a link to its place.
fn in_words(cx: &Context, game: &SeatWithClock, prefs: &Preferences) -> Text {
    let seat = &game.seat;
    let turn = match seat.my_turn {
        true => text!("*your move*"),
        false => text!("their move"),
    };
    let due = match game.deadline() {
        _ if game.is_paused() => Some(text!(", paused")),
        Some(deadline) if deadline <= cx.now => Some(text!(", out of time")),
        deadline => deadline.map(|deadline| text!(", due {}", prefs.time(deadline))),
    };
    text!(
        "{} (as {}): {}{}{} · {}",
        seat.label(),
        seat.side,
        turn,
        due,
        (!seat.offers.pending().is_empty()).then_some(", offer open"),
        seat.place.link()
    )
}

fn row(SeatWithClock { seat, .. }: &SeatWithClock) -> serde_json::Value {
    json!({"id": seat.game, "opponent": seat.opponent_name, "your_turn": seat.my_turn})
}

fn next(cx: &Context, call: &Call) -> Result<Outcome> {
    let all = seats::by_urgency(cx, call.player.id)?.into_iter();
    let waiting = Vec::from_iter(all.map(|game| game.seat).filter(|seat| seat.my_turn));
    let after = call.args.number(AFTER).map(GameId);
    let rest = waiting
        .iter()
        .skip_while(|seat| Some(seat.game) != after)
        .skip(1);
    let found = rest
        .chain(&waiting)
        .find_map(|seat| Some((seat, StoredGame::unless_damaged(cx, seat.game).transpose()?)));
    let (seat, stored) = match (found, waiting.first()) {
        (Some((seat, stored)), _) => (seat, stored?),
        // Every waiting game is damaged, and loading one gives the refusal that says so.
        (None, Some(damaged)) => (damaged, StoredGame::load(cx, damaged.game)?),
        (None, None) => return Ok(Outcome::answer(text!("No game is waiting for your move."))),
    };
    let mut board = board::show(cx, call, &stored, stored.game.line.moves().len())?;
    board.text.push(text!(" · {}", seat.place.link()));
    shown::note(cx, call, stored.id)?;
    let of_thread = seats::game_of_thread(cx, &call.place)?;
    if of_thread.or(pick::game_for_a_move(cx, call)?) != Some(stored.id) {
        board.text.push(text!(
            "\nTo move in this one by typing: `/move … game:{}`",
            stored.id
        ));
    }
    if waiting.len() > 1 {
        board = board.buttons([Button::new("Next", format!("next after:{}", stored.id))]);
    }
    Ok(Outcome::answer(board).about(stored.id))
}

/// The caller's open challenges, made and received, for their inbox.
fn open_challenges(cx: &Context, call: &Call) -> Result<Outcome> {
    const MOST: usize = 4;
    let me = call.player.id;
    let mut open = Challenge::made_to(cx, me)?;
    open.extend(Challenge::made_by(cx, me)?);
    if open.is_empty() {
        return Ok(Outcome::default());
    }
    let line = |challenge| lists::challenge_line(call, challenge);
    let more = (open.len() > MOST).then(|| text!("…and {} more: `/games open`", open.len() - MOST));
    let text = Text::join(open.iter().take(MOST).map(line).chain(more), "\n");
    let secret = open.iter().any(|it| lists::is_private(call, it));
    Ok(Outcome::answer(Message::from(text).secret_if(secret)))
}

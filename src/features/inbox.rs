//! `games` and `next`: a player's games, those that wait for them first.

use serde_json::json;

use super::paging::{self, LENGTH, Paging};
use super::play::{self, Sitting, Table};
use super::settings::Preferences;
use super::{challenge, clocks};
use crate::protocol::{Button, Kind, Message, Opt, Outcome, Result, Spec, Style, Text, text};
use crate::runtime::{Call, Command, Context, Feature};

pub const FEATURE: Feature = Feature {
    title: "Playing",
    commands: &[
        Command {
            spec: Spec::new("games", "List your games, the most urgent first").main(Opt::new(
                "page",
                Kind::Number,
                "Which page of ten",
            )),
            run: games,
        },
        Command {
            spec: Spec::new("next", "Open the next game that waits for your move")
                .options(&[Opt::new("after", Kind::Number, "A game to pass over")]),
            run: next,
        },
    ],
    ..Feature::NONE
};

fn in_order(cx: &Context, call: &Call) -> Result<Vec<Sitting>> {
    let games = clocks::by_urgency(cx, call.player.id)?;
    Ok(games.into_iter().map(|game| game.sitting).collect())
}

fn games(cx: &Context, call: &Call) -> Result<Outcome> {
    let all = in_order(cx, call)?;
    let paging = Paging::nearest(paging::asked(call), all.len());
    paging.ensure_as_asked(call, "games")?;
    let Paging { number, pages } = paging;
    let shown = all.chunks(LENGTH).nth(number - 1).unwrap_or_default();

    let waiting = all.iter().filter(|sitting| sitting.my_turn).count();
    let mut lines = vec![match all.len() {
        0 => text!("You have no game running. `/challenge` starts one."),
        total => text!(
            "*Your games*: {} running, {} waiting for you.",
            total,
            waiting
        ),
    }];
    let taste = Preferences::load(cx, call.player.id)?;
    for sitting in shown {
        lines.push(in_words(cx, sitting, &taste)?);
    }
    lines.extend((pages > 1).then(|| text!("Page {} of {}.", number, pages)));

    let next = (waiting > 0).then(|| Button::new("Next", "next").style(Style::Primary));
    let secret = shown
        .iter()
        .any(|sitting| !sitting.place.is_visible_from(&call.place));
    let list = Message::from(Text::join(lines, "\n"))
        .buttons(next.into_iter().chain(paging.buttons("games")))
        .secret_if(secret);
    let challenges = Outcome {
        answer: challenge::open_for(cx, call)?,
        ..Outcome::default()
    };
    Ok(Outcome {
        rows: shown.iter().map(row).collect(),
        ..Outcome::answer(list)
    }
    .then(challenges))
}

/// "Game 3 vs bob (as White): *your move*, due …", and the way to it.
fn in_words(cx: &Context, sitting: &Sitting, taste: &Preferences) -> Result<Text> {
    let table = Table::load(cx, sitting.game)?;
    let turn = match sitting.my_turn {
        true => text!("*your move*"),
        false => text!("their move"),
    };
    let due = match table.deadline() {
        _ if table.game.is_paused() => Some(text!(", paused")),
        Some(deadline) if deadline <= cx.now => Some(text!(", out of time")),
        deadline => deadline.map(|deadline| text!(", due {}", taste.time(deadline))),
    };
    Ok(text!(
        "{} (as {}): {}{}{} · {}",
        sitting.label(),
        sitting.side,
        turn,
        due,
        sitting.has_offers.then_some(", offer open"),
        sitting.place.link()
    ))
}

fn row(sitting: &Sitting) -> serde_json::Value {
    json!({"id": sitting.game, "opponent": sitting.opponent_name, "your_turn": sitting.my_turn})
}

fn next(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut waiting = in_order(cx, call)?;
    waiting.retain(|sitting| sitting.my_turn);
    let passed = waiting
        .iter()
        .position(|sitting| Some(sitting.game.0) == call.args.number("after"));
    let Some(sitting) = passed
        .and_then(|passed| waiting.get(passed + 1))
        .or(waiting.first())
    else {
        return Ok(Outcome::answer(text!("No game is waiting for your move.")));
    };
    let table = Table::load(cx, sitting.game)?;
    let mut board = play::show(cx, call, &table, table.game.line.moves().len())?;
    board.text.push(text!(" · {}", sitting.place.link()));
    if waiting.len() > 1 {
        board.text.push(text!(
            "\nTo move in this one by typing: `/move … game:{}`",
            table.id
        ));
        board
            .buttons
            .push(Button::new("Next", format!("next after:{}", table.id)));
    }
    Ok(Outcome::answer(board).about(table.id))
}

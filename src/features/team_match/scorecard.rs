//! The scorecard that both teams see: as words, as a card and as rows for programs.

use serde_json::{Value, json};

use super::store::{AWAY, HOME, MatchGame, TeamMatch};
use crate::club::events::State;
use crate::identity::Player;
use crate::protocol::{Message, PlayerId, Text, text};
use crate::render::{Align, Card, Column, Key, Row};

/// "Match score: Rooks 2½, Knights 1½.", or who has won.
pub fn score(event: &TeamMatch) -> Text {
    let [home, away] = [HOME, AWAY].map(|side| (&event.teams[side].name, event.points(side)));
    let is_over = !event.games.iter().any(MatchGame::is_undecided);
    let (winner, loser) = if home.1 < away.1 {
        (away, home)
    } else {
        (home, away)
    };
    let margin = format!("{}–{}", winner.1, loser.1);
    match is_over {
        false => text!(
            "Match score: {} {}, {} {}.",
            home.0,
            home.1.to_string(),
            away.0,
            away.1.to_string()
        ),
        true if home.1 == away.1 => text!("The match is drawn, {}.", margin),
        true => text!("The winner of the match is *{}*, by {}.", winner.0, margin),
    }
}

/// Board, home player, score and away player.
pub fn columns(event: &TeamMatch) -> [(String, Align); 4] {
    [
        ("#".into(), Align::Right),
        (event.teams[HOME].name.clone(), Align::Left),
        ("Score".into(), Align::Center),
        (event.teams[AWAY].name.clone(), Align::Left),
    ]
}

fn players_on(event: &TeamMatch, board: usize) -> [&Player; 2] {
    [HOME, AWAY].map(|side| &event.teams[side].players[board].player)
}

/// "1½–½", with a star while a game is still to end.
pub fn score_on(event: &TeamMatch, board: usize) -> String {
    let is_running = event.games_on(board).iter().any(MatchGame::is_undecided);
    let [home, away] = [HOME, AWAY].map(|side| event.points_on(side, board));
    format!("{home}–{away}{}", if is_running { "*" } else { "" })
}

pub fn legend(event: &TeamMatch) -> Vec<Key> {
    Vec::from_iter((event.state == State::Running).then(|| Key::new("*", "still playing", None)))
}

/// "Final score 5–3".
pub fn subtitle(event: &TeamMatch) -> String {
    let stage = if event.state == State::Finished {
        "Final score"
    } else {
        "Score so far"
    };
    format!("{stage} {}–{}", event.points(HOME), event.points(AWAY))
}

pub fn message(event: &TeamMatch, heading: Text, viewer: Option<PlayerId>) -> Message {
    let line = |board: usize| {
        let ([home, away], games) = (players_on(event, board), event.games_on(board));
        let score = score_on(event, board).replace('*', " so far");
        let score = (!games[0].is_waiting).then(|| text!(", score {}", score));
        let numbers = Text::list(
            games
                .iter()
                .filter_map(|it| Some(text!("game {}", it.game?))),
            "and",
        );
        let numbers = (!numbers.is_empty()).then(|| text!(" ({})", numbers));
        text!(
            "Board {}: {} vs {}{}{}",
            board + 1,
            home,
            away,
            score,
            numbers
        )
    };
    let has_begun = event.games.iter().any(|game| !game.is_waiting);
    let heading = Text::join([heading, has_begun.then(|| score(event)).into()], " ");
    let lines = [heading].into_iter().chain((0..event.boards()).map(line));
    Message::from(Text::join(lines, "\n")).card(card(event, viewer))
}

fn card(event: &TeamMatch, viewer: Option<PlayerId>) -> Card {
    let row = |board: usize| {
        let [home, away] = players_on(event, board);
        Row {
            cells: vec![
                (board + 1).to_string(),
                home.name.clone(),
                score_on(event, board),
                away.name.clone(),
            ],
            highlight: viewer.is_some_and(|viewer| [home.id, away.id].contains(&viewer)),
            handle: home.handle(),
            ..Row::default()
        }
    };
    Card::Table {
        title: event.name(),
        subtitle: subtitle(event),
        columns: columns(event)
            .map(|(heading, align)| Column { heading, align })
            .into(),
        rows: (0..event.boards()).map(row).collect(),
        legend: legend(event),
    }
}

pub fn rows(event: &TeamMatch) -> impl Iterator<Item = Value> {
    (0..event.boards()).map(|board| {
        let [home, away] = players_on(event, board);
        json!({
            "board": board + 1,
            "home": home.name,
            "away": away.name,
            "home_points": event.points_on(HOME, board).as_f64(),
            "away_points": event.points_on(AWAY, board).as_f64(),
            "games": Vec::from_iter(event.games_on(board).iter().filter_map(|it| it.game)),
        })
    })
}

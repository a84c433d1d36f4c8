//! The standings as pictures: a crosstable or a bracket.

use super::event::{Event, State};
use super::format::Format;
use super::page::StandingsPage;
use crate::pairing::standings::StandingsRow;
use crate::pairing::{Pairing, PairingResult, Points, Seed};
use crate::protocol::PlayerId;
use crate::render::{Align, Card, Column, Row, Side, Tie};

/// A larger round robin has no room for a column for each opponent.
const MOST_COLUMNS: usize = 24;

pub fn crosstable(event: &Event, page: &StandingsPage, viewer: Option<PlayerId>) -> Card {
    let (table, swiss) = (&page.table, event.rules.format == Format::Swiss);
    let results = match table.len() {
        _ if swiss => event.round,
        players @ ..=MOST_COLUMNS => players,
        _ => 0,
    };
    let column = |heading: &str, align| Column {
        heading: heading.into(),
        align,
    };
    let round = if swiss { "R" } else { "" };
    // Opponents go by their line in the table, which is their place unless places are shared.
    let line_of = |seed| 1 + table.iter().take_while(|row| row.seed != seed).count();
    let has_lines = results > 0 && table.iter().any(|row| row.rank != line_of(row.seed));
    let columns = [column("#", Align::Right), column("Player", Align::Left)]
        .into_iter()
        .chain(has_lines.then(|| column("No.", Align::Center)))
        .chain((1..=results).map(|index| column(&format!("{round}{index}"), Align::Center)))
        .chain([column("Pts", Align::Center)])
        .chain(swiss.then(|| column("Buch", Align::Center)))
        .chain([column("SB", Align::Center)]);

    let row = |row: &StandingsRow| {
        let result = |index: usize| match swiss {
            true => in_round(event, row.seed, index + 1, line_of),
            false => against(event, row.seed, table[index].seed),
        };
        let player = event.player(row.seed);
        let cells = [row.rank.to_string(), player.name.clone()]
            .into_iter()
            .chain(has_lines.then(|| line_of(row.seed).to_string()))
            .chain((0..results).map(result))
            .chain([row.points.to_string()])
            .chain(swiss.then(|| row.buchholz.to_string()))
            .chain([row.sonneborn_berger.to_string()]);
        let has_won = event.state == State::Finished && row.rank == 1;
        Row {
            cells: cells.collect(),
            highlight: viewer.map_or(has_won, |viewer| viewer == player.id),
        }
    };
    Card::Table {
        title: event.name.clone(),
        subtitle: subtitle(event, page),
        columns: columns.collect(),
        rows: page.shown().iter().map(row).collect(),
    }
}

fn subtitle(event: &Event, page: &StandingsPage) -> String {
    let stage = match event.state {
        State::Finished => "Final standings".into(),
        State::Cancelled => "Cancelled".into(),
        _ if event.rules.is_all_at_once() => "In progress".into(),
        _ => format!("Round {} of {}", event.round, event.rounds()),
    };
    let group = page.group.map(|group| format!(" · group {group}"));
    let format = event.rules.format.name();
    format!("{stage} · {format}{}", group.unwrap_or_default())
}

/// `seed`'s results in a round, each as opponent, colour and score: "12w1".
pub fn in_round(event: &Event, seed: Seed, round: usize, number: impl Fn(Seed) -> usize) -> String {
    let result = |pairing: &Pairing| {
        let game = (pairing.pair.opponent_of(seed)).zip(pairing.pair.side_of(seed));
        game.map_or("bye".into(), |(opponent, side)| {
            let (color, score) = (side.pick('w', 'b'), mark(pairing, seed));
            format!("{}{color}{score}", number(opponent))
        })
    };
    let games = event.pairings_of(seed).filter(|it| it.round == round);
    Vec::from_iter(games.map(result)).join(" ")
}

fn against(event: &Event, seed: Seed, opponent: Seed) -> String {
    if seed == opponent {
        return "×".into();
    }
    let games = (event.pairings_of(seed)).filter(|it| it.pair.opponent_of(seed) == Some(opponent));
    Vec::from_iter(games.map(|game| mark(game, seed))).join(" ")
}

fn mark(pairing: &Pairing, seed: Seed) -> &'static str {
    match (pairing.score, pairing.winner() == Some(seed)) {
        (PairingResult::Running, _) => "*",
        (PairingResult::Draw, _) => "½",
        (PairingResult::Win(_), true) => "1",
        (PairingResult::Win(_) | PairingResult::Void, _) => "0",
        (PairingResult::Forfeit(_), true) => "+",
        (PairingResult::Forfeit(_), false) => "-",
    }
}

pub fn bracket(event: &Event) -> Card {
    let mut rounds: Vec<Vec<Tie>> = Vec::new();
    // Who fills each slot of the next round, as far as that is known.
    let mut slots: Vec<Option<Seed>> = Vec::new();
    for round in 1..=event.rounds() {
        let (ties, mut drawn, mut winners) = (event.ties(round), Vec::new(), Vec::new());
        for board in 0..1 << (event.rounds() - round) {
            let games = ties.get(board).map_or(&[][..], Vec::as_slice);
            let seeds = match (slots.get(2 * board..2 * board + 2), games) {
                (Some(&[upper, lower]), _) => [upper, lower],
                (_, [first, ..]) => [Some(first.pair.white), first.pair.black],
                _ => [None; 2],
            };
            let winner = ties.get(board).and_then(|games| event.winner_of(games));
            let is_bye = games.iter().any(|game| game.pair.black.is_none());
            let side = |seed: Option<Seed>| match seed {
                Some(seed) => Side {
                    name: event.player(seed).name.clone(),
                    score: tie_score(games, seed),
                    won: winner == Some(seed),
                },
                None => Side {
                    name: if is_bye { "bye" } else { "" }.into(),
                    ..Side::default()
                },
            };
            let sides = seeds.map(side);
            drawn.push(Tie { sides });
            winners.push(winner);
        }
        rounds.push(drawn);
        slots = winners;
    }
    Card::Bracket {
        title: event.name.clone(),
        rounds,
    }
}

fn tie_score(games: &[Pairing], seed: Seed) -> String {
    match games {
        [] => String::new(),
        [only] if only.score == PairingResult::Running => String::new(),
        [bye] if bye.pair.black.is_none() => String::new(),
        [only] => mark(only, seed).into(),
        _ => Points::of(seed, games).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Bot;

    #[test]
    fn level_players_share_a_place_and_keep_a_line_number_each() {
        let bot = Bot::new();
        bot.ok("host", "tournament create round robin");
        for player in ["a", "b", "c"] {
            bot.ok(player, "tournament join");
        }
        bot.ok("host", "tournament start");
        let table_after = |rulings: &[&str]| {
            for ruling in rulings {
                bot.ok("host", &format!("admin adjudicate {ruling}"));
            }
            bot.ok("host", "tournament").0.card.unwrap().alt_text()
        };
        let shared = table_after(&["1 b", "2 draw", "3 a"]);
        let rows = "#, Player, No., 1, 2, 3, Pts, SB. 1, a, 1, ×, ½, 1, 1½, ¾. \
                    1, b, 2, ½, ×, 1, 1½, ¾. 3, c, 3, 0, 0, ×, 0, 0.";
        assert!(shared.ends_with(rows), "{shared}");
        let apart = table_after(&["2 b"]);
        assert!(
            apart.contains("#, Player, 1, 2, 3, Pts, SB. 1, b, ×"),
            "{apart}"
        );
    }
}

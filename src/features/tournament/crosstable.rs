//! The standings of a Swiss or a round robin as a crosstable.

use std::ops::Range;

use super::event::{Event, StoredPairing};
use super::format::Format;
use super::page::StandingsPage;
use crate::club::events::State;
use crate::pairing::standings::StandingsRow;
use crate::pairing::{Pairing, PairingResult, Seed};
use crate::render::{Align, Card, Column, Key, Row, Tint};

/// A larger round robin has no room for a column for each opponent.
const MOST_COLUMNS: usize = 24;

pub struct Crosstable {
    pub subtitle: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    pub legend: Vec<Key>,
    /// The columns that hold the results of games.
    pub results: Range<usize>,
}

pub fn card(event: &Event, page: &StandingsPage, highlighted: &[Seed]) -> Card {
    let table = tabulate(event, page, highlighted);
    Card::Table {
        title: event.name.clone(),
        subtitle: table.subtitle,
        columns: table.columns,
        rows: table.rows,
        legend: table.legend,
    }
}

/// The games in `seed`'s row that stand in the column of results with this `index`.
pub fn games_in_cell<'a>(
    event: &'a Event,
    page: &'a StandingsPage,
    seed: Seed,
    index: usize,
) -> impl Iterator<Item = &'a StoredPairing> {
    event.pairings.iter().filter(
        move |StoredPairing { pairing, .. }| match event.rules.format {
            Format::Swiss => pairing.round == index + 1 && pairing.pair.includes(seed),
            _ => pairing.pair.opponent_of(seed) == Some(page.table[index].seed),
        },
    )
}

/// What the card and the web page both show.
pub fn tabulate(event: &Event, page: &StandingsPage, highlighted: &[Seed]) -> Crosstable {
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
    let first_result = 2 + usize::from(has_lines);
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
        let tint = |index: usize| {
            let games = games_in_cell(event, page, row.seed, index);
            let tint = match !swiss && table[index].seed == row.seed {
                true => Tint::Blank,
                false => tint(games.map(|game| mark(&game.pairing, row.seed)))?,
            };
            Some((first_result + index, tint))
        };
        let player = event.player(row.seed);
        let cells = [row.rank.to_string(), player.name.clone()]
            .into_iter()
            .chain(has_lines.then(|| line_of(row.seed).to_string()))
            .chain((0..results).map(result))
            .chain([row.points.to_string()])
            .chain(swiss.then(|| row.buchholz.to_string()))
            .chain([row.sonneborn_berger.to_string()]);
        Row {
            cells: cells.collect(),
            highlight: highlighted.contains(&row.seed),
            handle: player.handle(),
            tints: (0..results).filter_map(tint).collect(),
        }
    };
    let rows: Vec<Row> = page.shown().iter().map(row).collect();

    let cells = rows
        .iter()
        .flat_map(|row| &row.cells[first_result..first_result + results]);
    let legend = legend(&Vec::from_iter(cells.map(String::as_str)), swiss, has_lines);
    Crosstable {
        subtitle: subtitle(event, page),
        columns: columns.collect(),
        rows,
        legend,
        results: first_result..first_result + results,
    }
}

/// The colour for the games of one cell, by who has had the better of those that have ended.
fn tint(marks: impl Iterator<Item = &'static str>) -> Option<Tint> {
    let margins = marks.filter_map(|mark| match mark {
        "1" | "+" => Some(1),
        "½" => Some(0),
        "0" | "-" => Some(-1),
        _ => None,
    });
    Some(match margins.reduce(|sum: i32, margin| sum + margin)? {
        1.. => Tint::Win,
        0 => Tint::Draw,
        _ => Tint::Loss,
    })
}

/// What the `results` and the headings mean. Rare signs are explained only where they occur.
fn legend(results: &[&str], swiss: bool, has_lines: bool) -> Vec<Key> {
    let occurs = |sign: &str| results.iter().any(|cell| cell.contains(sign));
    let (any, line) = (!results.is_empty(), if has_lines { "No. " } else { "#" });
    let example = format!("played {line}4 as White (b: Black) and won");
    let keys = [
        (any, "1", "win", Some(Tint::Win)),
        (any, "½", "draw", Some(Tint::Draw)),
        (any, "0", "loss", Some(Tint::Loss)),
        (occurs("+"), "+", "win by forfeit", Some(Tint::Win)),
        (occurs("-"), "-", "loss by forfeit", Some(Tint::Loss)),
        (occurs("*"), "*", "being played", None),
        (any && swiss, "4w1", example.as_str(), None),
        (swiss, "Buch", "Buchholz tie-break", None),
        (true, "SB", "Sonneborn-Berger tie-break", None),
    ];
    let wanted = keys.into_iter().filter(|key| key.0);
    Vec::from_iter(wanted.map(|(_, sign, meaning, tint)| Key::new(sign, meaning, tint)))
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
    // First, where a long subtitle does not cut it off.
    let number = (page.pages > 1).then(|| format!("Page {} of {} · ", page.number, page.pages));
    let (number, group) = (number.unwrap_or_default(), group.unwrap_or_default());
    format!("{number}{stage}{group} · {format}")
}

/// `seed`'s results in a round, each as opponent, colour and score: "12w1".
pub fn in_round(event: &Event, seed: Seed, round: usize, number: impl Fn(Seed) -> usize) -> String {
    let result = |pairing: &Pairing| {
        let game = (pairing.pair.opponent_of(seed)).zip(pairing.pair.side_of(seed));
        let is_half = pairing.result == PairingResult::Draw;
        game.map_or(
            if is_half { "½bye" } else { "bye" }.into(),
            |(opponent, side)| {
                let (color, score) = (side.pick('w', 'b'), mark(pairing, seed));
                format!("{}{color}{score}", number(opponent))
            },
        )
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

/// `seed`'s result in a pairing, as one sign.
pub fn mark(pairing: &Pairing, seed: Seed) -> &'static str {
    match (pairing.result, pairing.winner() == Some(seed)) {
        (PairingResult::Running, _) => "*",
        (PairingResult::Draw, _) => "½",
        (PairingResult::Win(_), true) => "1",
        (PairingResult::Win(_) | PairingResult::Void, _) => "0",
        (PairingResult::Forfeit(_), true) => "+",
        (PairingResult::Forfeit(_), false) => "-",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Bot;

    #[test]
    fn a_cell_is_coloured_by_who_had_the_better_of_its_finished_games() {
        for (marks, expected) in [
            (&["1", "*"][..], Some(Tint::Win)),
            (&["1", "0"], Some(Tint::Draw)),
            (&["½", "-"], Some(Tint::Loss)),
            (&["*"], None),
        ] {
            assert_eq!(tint(marks.iter().copied()), expected);
        }
    }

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
        let card = bot.ok("host", "tournament").0.card.map(|card| *card);
        let Some(Card::Table { rows, .. }) = card else {
            panic!("there is no table");
        };
        assert_eq!(
            rows[0].tints,
            [(3, Tint::Blank), (4, Tint::Draw), (5, Tint::Win)]
        );
        let apart = table_after(&["2 b"]);
        assert!(
            apart.contains("#, Player, 1, 2, 3, Pts, SB. 1, b, ×"),
            "{apart}"
        );
    }
}

//! Cards of every kind and size, as pictures and in words.
//!
//! With `ROOKERY_CARDS` set to a folder, the cards drawn here are saved there to be looked at.

use super::canvas::CardColors;
use super::*;

const NAMES: [&str; 10] = [
    "Alice",
    "Nguyễn Thị Mai",
    "Дмитрий",
    "王小明",
    "Wolfeschlegelsteinhausenbergerdorff the Elder",
    "<b>@everyone</b>",
    "김민준 👑",
    "محمد",
    "Ελένη",
    "bob",
];

/// The card's size, after checking that it is a sound PNG and has alt text that fits.
fn drawn(name: &str, card: &Card) -> (u32, u32) {
    let png = card.png().unwrap();
    if let Some(folder) = std::env::var_os("ROOKERY_CARDS") {
        std::fs::write(
            std::path::Path::new(&folder).join(format!("{name}.png")),
            &png,
        )
        .unwrap();
    }
    assert!((1..=1024).contains(&card.alt_text().encode_utf16().count()));
    let mut reader = (png::Decoder::new(std::io::Cursor::new(png)).read_info()).unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width, frame.height)
}

fn table(headings: &[String], rows: impl Iterator<Item = Vec<String>>) -> Card {
    let column = |(index, heading): (usize, &String)| Column {
        heading: heading.clone(),
        align: match index {
            1 => Align::Left,
            _ if heading.starts_with('R') && heading.len() < 4 => Align::Center,
            _ => Align::Right,
        },
    };
    let row = |(index, cells)| Row {
        cells,
        highlight: index == 2,
        ..Row::default()
    };
    Card::Table {
        title: "Leaderboard".into(),
        subtitle: "Correspondence · season 2".into(),
        columns: headings.iter().enumerate().map(column).collect(),
        rows: rows.enumerate().map(row).collect(),
        legend: Vec::new(),
    }
}

fn leaderboard(players: usize) -> Card {
    let row = |n: usize| {
        let (rating, record) = (1900 - 7 * n, format!("{}–{}–2", 140 / (n + 4), n));
        let name = NAMES[n % 10].into();
        vec![(n + 1).to_string(), name, rating.to_string(), record]
    };
    let headings = ["#", "Player", "Rating", "W–L–D"].map(String::from);
    table(&headings, (0..players).map(row))
}

fn chart(series: &[Vec<(i64, f64)>]) -> Card {
    let series = series.iter().zip(["Correspondence", "Live"]);
    Card::Chart {
        title: "Alice".into(),
        subtitle: "Rating".into(),
        handle: None,
        series: Vec::from_iter(series.map(|(points, label)| Series {
            label: label.into(),
            points: points.clone(),
            uncertain: false,
        })),
    }
}

#[test]
fn a_chart_marks_an_uncertain_rating_in_its_picture_and_its_words() {
    let certain = chart(&[vec![(0, 1500.0), (1, 1662.0)]]);
    let mut doubtful = certain.clone();
    if let Card::Chart { series, .. } = &mut doubtful {
        series[0].uncertain = true;
    }
    assert!(doubtful.alt_text().contains("to 1662? on"));
    let height = |card: &Card| card.canvas().pixmap.height();
    assert!(height(&doubtful) > height(&certain), "a legend explains it");
}

fn random_walk(count: i64, step: i64, pace: f64) -> Vec<(i64, f64)> {
    let value = |n: f64| 1500.0 + 130.0 * (n * pace).sin() + 25.0 * (n * n).sin();
    let point = |n| (1_780_000_000_000 + n * step, value(n as f64));
    (0..count).map(point).collect()
}

/// The first side wins every tie of the first `played` rounds.
fn bracket(slots: usize, played: usize) -> Card {
    let tie = |round: usize, n: usize| Tie {
        sides: [0, 1].map(|side| match (2 * n + side) << round {
            _ if round > played => Side::default(),
            1 => Side::default(),
            seed => Side {
                name: NAMES[seed % 10].into(),
                handle: None,
                score: if round < played && n + round > 0 {
                    ["1½", "½"][side]
                } else {
                    ""
                }
                .into(),
                won: round < played && side == 0,
            },
        }),
    };
    let round = |round| (0..slots >> (round + 1)).map(|n| tie(round, n)).collect();
    Card::Bracket {
        title: "Winter Cup".into(),
        rounds: (0..slots.ilog2() as usize).map(round).collect(),
    }
}

fn shows(card: &Card, [red, green, blue]: [u8; 3]) -> bool {
    let canvas = card.canvas();
    (canvas.pixmap.data().as_chunks().0).contains(&[red, green, blue, 255])
}

#[test]
fn a_leaderboard_is_as_wide_as_a_board_however_long_its_names() {
    assert_eq!(drawn("leaderboard", &leaderboard(10)).0, 696);
    assert_eq!(drawn("nobody", &leaderboard(0)).0, 696);
}

#[test]
fn only_a_highlighted_row_or_a_champion_is_yellow() {
    let yellow = CardColors::new().highlight;
    assert!(shows(&leaderboard(3), yellow) && !shows(&leaderboard(2), yellow));
    assert!(shows(&bracket(4, 2), yellow) && !shows(&bracket(4, 1), yellow));
}

#[test]
fn a_crosstable_grows_to_hold_its_columns() {
    let crosstable = |players: usize, rounds: usize| {
        let line = |first: [String; 2], cell: &dyn Fn(usize) -> String, last: &str| {
            let cells = first.into_iter().chain((1..=rounds).map(cell));
            cells.chain([last.into()]).collect::<Vec<_>>()
        };
        let headings = line(["#".into(), "Player".into()], &|n| format!("R{n}"), "Pts");
        let row = |n: usize| {
            let first = [(n + 1).to_string(), NAMES[n % 10].into()];
            line(first, &|r| ["1", "0", "½"][r * n % 3].into(), "4½")
        };
        table(&headings, (0..players).map(row))
    };
    assert_eq!(drawn("crosstable", &crosstable(8, 7)).0, 696);
    let (width, height) = drawn("crosstable-large", &crosstable(65, 22));
    assert!(width > 1200 && height > 66 * 36, "{width} by {height}");
}

#[test]
fn a_table_of_any_length_makes_a_picture_of_bounded_size() {
    let height = |players| leaderboard(players).canvas().pixmap.height();
    assert_eq!(height(131), height(250));
}

#[test]
fn a_chart_draws_its_line_from_one_point_to_thousands() {
    for (name, series) in [
        ("one", vec![random_walk(1, 0, 0.0)]),
        ("instant", vec![random_walk(6, 0, 0.5)]),
        (
            "two",
            vec![
                random_walk(24, 400_000_000, 0.1),
                random_walk(60, 90_000_000, 0.1),
            ],
        ),
        ("long", vec![random_walk(5000, 9_000_000, 0.002)]),
        (
            "odd",
            vec![vec![(i64::MAX, 1.0), (0, f64::NAN), (i64::MIN, -9e11)]],
        ),
    ] {
        let card = chart(&series);
        assert_eq!(drawn(&format!("chart-{name}"), &card).0, 696);
        assert!(shows(&card, [0x1c, 0x4f, 0x9c]), "{name}");
    }
    assert!(!shows(&chart(&[vec![]]), [0x1c, 0x4f, 0x9c]));
}

#[test]
fn a_charts_gridlines_are_round_and_enclose_its_values() {
    assert_eq!(chart::gridlines(1500.0, 1500.0), [1490.0, 1500.0, 1510.0]);
    assert_eq!(
        chart::gridlines(1338.0, 1662.0),
        [1300.0, 1400.0, 1500.0, 1600.0, 1700.0]
    );
}

#[test]
fn a_bracket_of_eight_is_as_wide_as_a_board_and_one_of_128_is_whole() {
    assert_eq!(drawn("bracket-2", &bracket(2, 0)).0, 696);
    assert_eq!(drawn("bracket-8", &bracket(8, 3)).0, 696);
    assert!(drawn("bracket-16", &bracket(16, 1)).0 > 696);
    assert!(bracket(128, 2).canvas().pixmap.height() > 128 * 36);
}

#[test]
fn alt_text_says_what_the_card_shows() {
    assert_eq!(
        leaderboard(1).alt_text(),
        "Table: Leaderboard. Correspondence · season 2. #, Player, Rating, W–L–D. \
         1, Alice, 1900, 35–0–2."
    );
    assert_eq!(
        bracket(4, 1).alt_text(),
        "Bracket: Winter Cup. Final: Alice against Дмитрий. Semi-finals: Alice goes through. \
         Semi-finals: Дмитрий over 王小明, 1½ to ½."
    );
    assert_eq!(
        chart(&[vec![(86_400_000, 1662.3), (0, 1500.0)]]).alt_text(),
        "Chart: Alice. Rating. Correspondence: from 1500 on 1 Jan 1970 to 1662 on 2 Jan 1970, \
         lowest 1500, highest 1662."
    );
    assert!(leaderboard(65).alt_text().ends_with(". …"));
}

#[test]
fn a_name_that_cannot_be_drawn_gives_way_to_its_handle_on_every_card() {
    for card in [leaderboard(1), chart(&[]), graph(4), bracket(2, 0)] {
        let json = serde_json::to_string(&card).unwrap();
        let picture = |name: &str, handle: &str| {
            let json = json
                .replace("Alice", name)
                .replace(r#""handle":null"#, handle);
            serde_json::from_str::<Card>(&json).unwrap().png().unwrap()
        };
        let handle = r#""handle":"king""#;
        assert!(picture("👑", handle) == picture("@king", handle), "{json}");
        assert!(picture("👑", handle) != picture("Zoë", handle), "{json}");
    }
}

#[test]
fn a_table_stored_without_colours_or_a_legend_is_still_read() {
    let json = r#"{"table": {"title": "T", "subtitle": "", "columns": [],
                   "rows": [{"cells": ["1", "a"], "highlight": false}]}}"#;
    let card: Card = serde_json::from_str(json).unwrap();
    assert_eq!(card.alt_text(), "Table: T. 1, a.");
}

#[test]
fn a_tinted_cell_has_its_colour_and_a_legend_takes_as_many_lines_as_it_needs() {
    let with = |keys: usize| {
        let mut card = leaderboard(1);
        if let Card::Table { rows, legend, .. } = &mut card {
            rows[0].tints = vec![(2, Tint::Win), (99, Tint::Loss)];
            *legend = vec![Key::provisional(); keys];
        }
        card
    };
    assert!(shows(&with(0), Tint::Win.rgb()) && !shows(&with(0), Tint::Loss.rgb()));
    let [none, one, two] = [0, 1, 2].map(|keys| drawn("legend", &with(keys)).1);
    assert!(none < one && one - none == two - one);
}

fn graph(points: usize) -> Card {
    let point = |n: usize| Point {
        share: 0.5 + (n as f32 / 9.0).sin() * n as f32 / points as f32,
        number: (n % 2 == 1).then_some(n as u32 / 2 + 1),
        mark: Some(n % 17).filter(|&kind| kind < 3 && n > 2),
    };
    Card::Graph(Graph {
        title: "Review of game 7".into(),
        subtitle: "Winning chances by move".into(),
        sides: crate::chess::ByColor::from_fn(|color| Contender {
            name: NAMES[color.pick(0, 4)].into(),
            handle: None,
            accuracy: color.pick("91%", "64%").into(),
            slips: color.pick([2, 1, 0], [12, 3, 4]),
        }),
        points: (0..points).map(point).collect(),
    })
}

#[test]
fn a_graph_is_one_size_however_long_the_game() {
    let sizes = [0, 1, 2, 81, 401].map(|points| drawn(&format!("graph-{points}"), &graph(points)));
    assert_eq!(sizes, [sizes[0]; 5]);
}

#[test]
fn a_graph_is_told_in_words() {
    let told = graph(4).alt_text();
    assert!(
        told.contains("White has 53% at move 1, 75% at move 2, 75% at the end.")
            && told.contains("White, Alice: accuracy 91%, inaccuracies 2, mistakes 1, blunders 0."),
        "{told}"
    );
}

//! Naming by position, and reading tables as people save them.

use super::*;
use crate::chess::Variant;
use crate::chess::testing::line;

const TABLE: &str = "eco\tname\tpgn\nA00\tAmar Opening\t1. Nh3\n\
                     D80\tGrünfeld, Main\t1. d4 Nf6 2. c4 g6 3. Nc3 d5\n";

fn database() -> Connection {
    let db = Connection::open_in_memory().unwrap();
    let schema = include_str!("../../../migrations/0011_openings.sql");
    db.execute_batch(schema).unwrap();
    db
}

fn name(line: &Line) -> String {
    Text::from(of(&database(), line).unwrap()).plain()
}

fn fault(text: &str) -> String {
    file::read(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn no_two_built_in_lines_reach_one_position() {
    let rows = include_str!("../../../assets/openings.tsv").lines().skip(1);
    assert_eq!(BUILT_IN.len(), rows.count());
}

#[test]
fn the_order_of_the_moves_does_not_matter() {
    for moves in [
        "d2d4 g8f6 c2c4 e7e6 b1c3 f8b4",
        "c2c4 e7e6 b1c3 f8b4 d2d4 g8f6",
    ] {
        assert_eq!(name(&line(moves)), "Nimzo-Indian Defense (E20)");
    }
    // The last move is a double step in one and not in the other, and the move numbers differ.
    for moves in [
        "d2d4 g8f6 c2c4 e7e6 g2g3",
        "g1f3 g8f6 f3g1 f6g8 g2g3 e7e6 c2c4 g8f6 d2d4",
    ] {
        assert_eq!(name(&line(moves)), "Catalan Opening (E00)");
    }
}

#[test]
fn a_game_keeps_the_last_name_that_it_had() {
    assert_eq!(name(&line("e2e4 e7e6 a2a3 h7h6")), "French Defense (C00)");
    assert_eq!(name(&line("a2a3")), "");
    assert_eq!(name(&line("")), "");
}

#[test]
fn a_lost_right_to_castle_makes_another_position() {
    let moves = "e2e4 e7e5 e1e2 e8e7 e2e1 e7e8 f2f4";
    assert_eq!(name(&line(moves)), "King's Pawn Game (C20)");
}

#[test]
fn only_a_game_from_the_standard_start_has_an_opening() {
    let (shuffled, _) = Position::from_fen(&Position::start().fen(), Variant::Chess960).unwrap();
    for (start, moves) in [
        (shuffled, "e2e4 c7c5"),
        (*line("e2e4").position(), "c7c5 b1c3"),
    ] {
        let line = Line::new(start).followed_by(moves).unwrap();
        assert_eq!(name(&line), "");
        assert_eq!(just_reached(&database(), &line).unwrap(), None);
    }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = file::read(TABLE.as_bytes()).unwrap();
    assert_eq!(clean[1].1.name, "Grünfeld, Main");
    let quoted = TABLE.replace("Grünfeld, Main", "\"Grünfeld, Main\"");
    let texts = [
        format!("\u{feff}{}", TABLE.replace('\n', "\r\n")),
        TABLE.replace('\n', "\r"),
        format!("```tsv\n{TABLE}```"),
        TABLE.replace('\t', ";"),
        quoted.replace('\t', ","),
        TABLE.replace('\t', " \t ").replace(". ", "."),
        TABLE
            .replace("eco\tname", "ECO\tName")
            .replace("D80", "d80"),
        TABLE.replace('ü', "u\u{308}").replace(' ', "\u{a0}"),
        format!("Our openings\t\t\n\n{}", TABLE.replace('\n', "\t\n\t\t\n")),
        TABLE.replace("D80", "# The rest.\neco\tname\tpgn\nD80"),
        TABLE.lines().map(|row| format!("x\t{row}\ty\n")).collect(),
    ];
    let utf16 = [0xfeff].into_iter().chain(TABLE.encode_utf16());
    let encoded = [
        utf16.flat_map(u16::to_le_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(TABLE).0.into_owned(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let found = file::read(&bytes).map_err(|fault| fault.to_string());
        assert_eq!(found.as_ref(), Ok(&clean), "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_fault_names_its_line_and_its_cause() {
    let shuffling = "Nf3 Nf6 Ng1 Ng8 ".repeat(16);
    for (row, cause) in [
        ("F00\tX\t1. e4", "`F00` is not an ECO code"),
        ("A00\t\t1. e4", "the `name` cell is empty"),
        ("A00\tX", "the `pgn` cell is empty"),
        ("A00\tX\t1.", "the `pgn` cell is empty"),
        ("A00\t\"X\t1. e4\nA00\tY\t1. d4", "the `pgn` cell is empty"),
        ("A00\tX\t1. e4 e5 2. Ke3", "`Ke3` is illegal at move 2"),
        ("A00\tX\t1. zzz", "`zzz` cannot be read at move 1"),
        ("A00\tX\tNf3 a6 d4 a5 Nd2", "`Nd2` is ambiguous at move 3"),
        (&format!("A00\tX\t{shuffling}"), "there are more moves"),
        (&format!("A00\t{}\te4", "x".repeat(151)), "the name is long"),
    ] {
        let found = fault(&format!("{TABLE}\n\n{row}\n").replace('\n', "\r\n"));
        assert!(found.starts_with(&format!("line 6: {cause}")), "{found}");
    }
    let cut_short = fault("eco,moves,name\nB20,1. e4 c5,Sicilian, Old Line");
    assert!(
        cut_short.starts_with("line 2: it has more cells"),
        "{cut_short}"
    );
    assert!(fault("").starts_with("line 1: the headings"));
    assert!(fault("eco\tname\tpgn\n").starts_with("line 1: no opening follows"));
}

mod corpus {
    use std::path::Path;

    use super::*;

    #[test]
    #[ignore = "needs ROOKERY_CORPUS"]
    fn each_built_in_position_has_that_code_and_name_in_lichesss_table() {
        let folder = Path::new(&std::env::var_os("ROOKERY_CORPUS").unwrap()).join("openings");
        let db = database();
        assert_eq!(import(&db, &[folder], false).unwrap().named, 3807);
        for (position, Opening { eco, name }) in &*BUILT_IN {
            let sql = "SELECT eco, name FROM openings WHERE position = ?";
            let theirs = db.maybe(sql, [position], tuple).unwrap();
            assert_eq!(theirs, Some((eco.clone(), name.clone())), "{position}");
        }
    }
}

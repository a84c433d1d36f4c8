//! `rookery import puzzles`.

use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use super::solve;
use crate::support::console::{Console, rookery, text_of};

const HEADER: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n";
/// Either rook mates.
const BACK_RANK: &str = "Rooks,6k1/p4ppp/8/8/8/8/5PPP/2R1R1K1 b - - 0 30,a7a6 e1e8,1500,80,90,10,\
                         backRankMate mateIn1,https://lichess.org/example#60,\n";
const FORK: &str = "Forks,4k3/7p/8/1N6/8/8/r6P/4K3 b - - 0 40,a2a8 b5c7 e8d7 c7a8,1234,80,90,10,\
                    fork,https://lichess.org/example#80,\n";

/// Its status, and all that it printed.
fn import(folder: &Path, input: impl AsRef<[u8]>) -> (Option<i32>, String) {
    let mut command = rookery(folder);
    command.args(["import", "puzzles", "-"]);
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.stderr(Stdio::piped()).spawn().unwrap();
    // It may refuse without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    (output.status.code(), printed)
}

fn import_afresh(input: impl AsRef<[u8]>) -> (Option<i32>, String) {
    import(tempfile::tempdir().unwrap().path(), input)
}

fn console_with(file: &str) -> (Console, String) {
    let mut console = Console::new();
    assert!(console.finish().success());
    let (status, printed) = import(console.folder.path(), file);
    assert_eq!(status, Some(0), "{printed}");
    console.restart("0s");
    (console, printed)
}

/// One frame after a skippable one, as `pzstd` writes them.
fn packed(text: &str) -> Vec<u8> {
    let frame = zstd::encode_all(text.as_bytes(), 1).unwrap();
    let size = u32::try_from(frame.len()).unwrap().to_le_bytes();
    [&b"\x50\x2a\x4d\x18\x04\0\0\0"[..], &size, &frame].concat()
}

#[test]
fn every_form_of_one_file_gives_the_same_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    let (rows, file) = (
        [BACK_RANK, FORK].concat(),
        [HEADER, BACK_RANK, FORK].concat(),
    );
    let added = import(folder.path(), &file);
    assert_eq!(added, (Some(0), "Added 2 puzzles.\n".into()));
    let each_row = |change: fn(Vec<&str>) -> String| {
        let changed = file.lines().map(|row| change(row.split(',').collect()));
        changed.collect::<Vec<_>>().join("\r\n").into_bytes()
    };
    let utf16 = format!("\u{feff}{file}");
    for form in [
        rows.into_bytes(),
        zstd::encode_all(file.as_bytes(), 1).unwrap(),
        [packed(&file[..150]), packed(&file[150..])].concat(),
        format!("\u{feff}My puzzles,,\n\n{file},,,\n").into_bytes(),
        format!("```csv\n{file}```").into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        each_row(|fields| fields[..4].join(";")),
        each_row(|fields| format!("\"{}\"", fields.join("\",\""))),
        each_row(|fields| [fields[3], fields[2], fields[0], fields[1]].join("\t")),
    ] {
        let expected = (Some(0), "Added 0 puzzles; 2 already here.\n".into());
        assert_eq!(import(folder.path(), &form), expected, "{form:?}");
    }
}

#[test]
fn bad_rows_are_reported_by_line_and_cause_while_the_rest_load() {
    let file = [
        HEADER,
        &FORK.replace("b5c7", "b5c8"),
        &FORK.replace(" c7a8", ""),
        &FORK.replace("4k3/", ""),
        &FORK.replace("1234", "hard"),
        &format!("{}\n", "x".repeat(9000)),
        &FORK.replace("fork,", "\"fork,"),
        &FORK.replace("Forks", "Two forks"),
        FORK,
        &BACK_RANK.replace("Rooks", "Forks"),
        &BACK_RANK[..BACK_RANK.find("1500").unwrap() + 3],
    ];
    let expected = "\
error: line 2: move 2, \"b5c8\", is not legal
error: line 3: its moves must begin with the opponent's and end with the solver's
error: line 4: the FEN is wrong: a board has 8 ranks separated by /, and this has 7
error: line 5: the rating is \"hard\", where it should be a number from 100 to 4000
error: line 6: it is longer than 8192 bytes
error: line 7: a quote is left open; keep each row on one line
error: line 8: \"Two forks\" is not an id of up to 24 letters and digits
error: line 10: Forks is already here with another position or solution
error: line 11: the file ends in the middle of this row; download it again
Added 1 puzzle; 9 rows left out.
";
    assert_eq!(import_afresh(file.concat()), (Some(1), expected.into()));
}

#[test]
fn a_field_of_spaces_in_quotes_is_no_solution() {
    let row = FORK.replace("a2a8 b5c7 e8d7 c7a8", " \" \"");
    let expected = "error: line 1: the Moves field is missing\nAdded 0 puzzles; 1 row left out.\n";
    assert_eq!(import_afresh(row), (Some(1), expected.into()));
}

#[test]
fn an_archive_that_is_cut_short_keeps_what_came_before() {
    let folder = tempfile::tempdir().unwrap();
    let whole = [packed(FORK), packed(BACK_RANK)].concat();
    let (status, printed) = import(folder.path(), &whole[..whole.len() - 9]);
    assert!(printed.contains("it is cut short"), "{printed}");
    assert_eq!(status, Some(1));
    let (_, printed) = import(folder.path(), &whole);
    assert_eq!(printed, "Added 1 puzzle; 1 already here.\n");
}

#[test]
fn another_kind_of_file_is_refused_by_name() {
    for (input, cause) in [
        (&b""[..], "it has no puzzles"),
        (b"\x1f\x8b\x08\0", "it is a gzip archive"),
        (b"FEN,Moves,Elo\n", "its header must name"),
        (&b"a,b,c\n".repeat(1000), "first 20 rows are not puzzles"),
    ] {
        let (status, printed) = import_afresh(input);
        assert!(status == Some(1) && printed.contains(cause), "{printed}");
    }
}

#[test]
fn a_running_bot_keeps_an_import_out() {
    let mut console = Console::new();
    console.ok("ann: help");
    let (status, printed) = import(console.folder.path(), FORK);
    assert!(status == Some(1) && printed.contains("another Rookery"));
}

#[test]
fn any_mate_solves_and_no_refusal_says_which_move_mates() {
    let (mut console, _) = console_with(BACK_RANK);
    let posed = console.ok("ann: puzzle id:Rooks");
    let fen = "6k1/5ppp/p7/8/8/8/5PPP/2R1R1K1 w - - 0 31";
    assert_eq!(posed["rows"][0]["fen"], fen);
    let refusal = text_of(&console.say("ann: puzzle Rxe8"));
    assert!(refusal.ends_with("play `Re8+`."), "{refusal}");
    let asked = console.say("ann: puzzle Rd1");
    assert_eq!(asked["error"], "ambiguous_move");
    let solved = console.ok("ann: rook to c8");
    assert_eq!(solved["rows"][0]["status"], "solved");
    let credit = "Puzzle Rooks is from the Lichess puzzle database and the game \
                  `https://lichess.org/example#60`. Themes: back rank mate, mate in 1.";
    assert!(text_of(&solved).ends_with(credit), "{solved}");
}

#[test]
fn a_later_file_brings_ratings_up_to_date() {
    let later = FORK.replace("1234", "\"1,300\"");
    let (mut console, _) = console_with(&[FORK, &later].concat());
    let posed = console.ok("ann: puzzle Forks");
    assert_eq!(posed["rows"][0]["rating"], 1300);
    solve(&mut console, "ann", &[HEADER, FORK].concat(), &posed);
}

mod corpus {
    use super::{console_with, solve};
    use crate::support::corpus;

    #[test]
    #[ignore = "needs ROOKERY_CORPUS"]
    fn every_lichess_row_loads_and_one_in_ten_is_solved() {
        let file = std::fs::read_to_string(corpus("lichess-puzzles-sample.csv")).unwrap();
        let (mut console, printed) = console_with(&file);
        let count = file.lines().count() - 1;
        assert_eq!(printed, format!("Added {count} puzzles.\n"));
        for row in file.lines().skip(1).step_by(10) {
            let posed = console.ok(&format!("ann: puzzle id:{}", super::super::read(row).0));
            solve(&mut console, "ann", &file, &posed);
        }
    }
}

#[test]
fn an_unquoted_comma_is_reported_and_never_shifts_a_field() {
    let shifted = FORK.replace("fork,", "fork,endgame,");
    let surplus = FORK.replace("#80,", "#80,Sicilian,Najdorf");
    let expected = "\
error: line 2: the GameUrl is \"endgame\", where it should be a link
error: line 3: it has more fields than the header; put one that has a comma in quotes
Added 0 puzzles; 2 rows left out.
";
    let found = import_afresh([HEADER, &shifted, &surplus].concat());
    assert_eq!(found, (Some(1), expected.into()));
}

#[test]
fn a_row_may_have_numbered_moves_a_decimal_comma_or_an_exponent() {
    let row = (FORK.replace(',', ";"))
        .replace("a2a8 b5c7 e8d7 c7a8", "40... Ra8 41. Nc7+ Kd7 42. Nxa8")
        .replace("1234", "1234,0");
    for row in [row, FORK.replace("1234", "1.234E+03")] {
        assert_eq!(import_afresh(row), (Some(0), "Added 1 puzzle.\n".into()));
    }
}

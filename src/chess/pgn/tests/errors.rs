//! Files that cannot be read, in whole or in part.

use std::io::{self, Read};

use super::{outcome, read};
use crate::chess::notation::Letters;
use crate::chess::pgn::{MOST_BYTES, MOST_NESTING, MOST_PLIES, MOST_TAGS, Reader};

/// Checks that `bad`, which starts on line 4, fails with `error` and spoils neither neighbour.
#[track_caller]
fn check_between_good_games(bad: &str, error: &str) {
    let file =
        format!("[Event \"A\"]\n1. e4 *\n[Event \"B\"]\n{bad}\n\n[Event \"C\"]\n1. d4 {{x}} *");
    let found = outcome(file);
    let fits = found.starts_with(&format!("e4 | Game 2, {error}")) && found.ends_with(". | d4");
    assert!(fits && found.matches(" | ").count() == 2, "{found}");
}

#[test]
fn a_bad_game_is_reported_with_its_line_and_cause() {
    for (bad, error) in [
        ("1. e4 e5\n2. Ke3 *", "line 5: 2. Ke3 is illegal. "),
        ("1. e4 d6 2. e4 e5 *", "line 4: 2. e4 is illegal. "),
        ("1. e4 e5 2. Nf9 Nc6 *", "line 4: 2. Nf9 cannot be read"),
        (
            "1. e4 e5 2. Nf3 banana",
            "line 4: 2... banana cannot be read",
        ),
        (
            "1. e4 e5\nsome stray words 2. Nf3 *",
            "line 5: 2. some cannot be read",
        ),
        (
            "nothing but words *",
            "line 4: 1. nothing but words cannot be read",
        ),
        (
            "1. Nf3 a6 2. d3 a5 3. Nd2 *",
            "line 4: 3. Nd2 is ambiguous: it could be Nbd2 or Nfd2.",
        ),
        (
            "1. Sf3 *",
            "line 4: 1. Sf3 has another language's piece letter.",
        ),
        ("1. e4 -- 2. d4 *", "line 4: 1... -- is a null move"),
        ("12. Nf3 Nf6 *", "line 4: The moves begin at number 12."),
        ("1. e4 {open\ne5 *", "line 4: The { here is never closed."),
        ("1. e4 (1. d4\ne5 *", "line 4: The ( here is never closed."),
        ("1. e4 ) e5 *", "line 4: The ) here closes nothing."),
        (
            "[Variant \"Crazyhouse\"]\n1. e4 *",
            "line 4: The variant \"Crazyhouse\" is not supported",
        ),
        (
            "[FEN \"8/8/8/8/8/8/8/8 w\"]\n*",
            "line 4: The FEN cannot be played from: White has no king.",
        ),
    ] {
        check_between_good_games(bad, error);
    }
}

#[test]
fn a_bad_game_with_no_tags_is_not_passed_over_as_a_title() {
    for bad in ["1. Zf3 e5", "1. foo bar 2. baz", "e5 Nf3 *", "7. Ke3"] {
        let found = outcome(format!("1. e4 *\n{bad}\n\n1. d4 d5"));
        assert!(
            found.starts_with("e4 | Game 2, line 2: ") && found.ends_with(" | d4 d5"),
            "{found}"
        );
    }
}

#[test]
fn a_game_at_a_limit_is_read_and_one_past_it_is_refused() {
    let tags = |count: usize| {
        (1..count)
            .map(|n| format!("[T{n} \"\"]"))
            .collect::<String>()
            + "*"
    };
    let nested = |depth| format!("1. e4 {}{}", "(1. d4 ".repeat(depth), ")".repeat(depth));
    let plies = |count| {
        ["Nf3 ", "Nf6 ", "Ng1 ", "Ng8 "]
            .into_iter()
            .cycle()
            .take(count)
            .collect()
    };
    let bytes = |count: usize| format!("1. e4 {{{}}}", "word\n".repeat(count / 5 - 5));
    let table: [(&dyn Fn(usize) -> String, _, _, _); 4] = [
        (
            &tags,
            MOST_TAGS,
            1,
            "line 4: The game has more than the limit of 200 tags.",
        ),
        (
            &nested,
            MOST_NESTING,
            1,
            "line 4: Variations are nested deeper than the limit of 100.",
        ),
        (
            &plies,
            MOST_PLIES,
            1,
            "line 4: The game is longer than the limit of 6000 plies.",
        ),
        (
            &bytes,
            MOST_BYTES,
            50,
            "line 209717: The game or the line is longer than the limit of 1 MiB.",
        ),
    ];
    for (game, limit, excess, error) in table {
        assert!(
            matches!(read(format!("[Event \"A\"]\n{}", game(limit)))[..], [Ok(_)]),
            "{error}"
        );
        check_between_good_games(&game(limit + excess), error);
    }
    check_between_good_games(
        &"x".repeat(3 * MOST_BYTES),
        "line 4: The game or the line is longer",
    );
}

#[test]
fn an_endless_game_is_refused_without_reading_to_its_end() {
    for (start, endless) in [("1. e4 ", b'('), ("1. e4 {", b'\n'), ("[Event \"", b'a')] {
        let mut games = Reader::new(
            start.as_bytes().chain(io::repeat(endless)),
            Letters::English,
        );
        let error = games.next().unwrap().unwrap_err().to_string();
        assert!(error.contains("limit"), "{error}");
    }
}

#[test]
fn a_file_with_no_game_says_so() {
    let table: [(&[u8], _); 6] = [
        (b"", "No game was found."),
        (b"\xef\xbb\xbf \r\n", "No game was found."),
        (
            b"Dear Ben,\nsee you at 8. Bring 2 boards.\n{and a clock}",
            "No game was found.",
        ),
        (b"name,rating\nAnn,1858\n", "No game was found."),
        (b"PK\x03\x04 1. e4", "This is a zip archive"),
        (&[0; 64], "This is binary data"),
    ];
    for (file, error) in table {
        let found = outcome(file);
        assert!(
            found.starts_with(error) && !found.contains(" | "),
            "{found}"
        );
    }
}

#[test]
fn a_failed_read_is_reported_once() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let errors: Vec<_> = Reader::new(Broken, Letters::English)
        .map(|game| game.unwrap_err().to_string())
        .collect();
    assert_eq!(errors, ["The file could not be read: the disk is gone."]);
}

//! Lines of moves as people write them.

use super::*;
use crate::chess::notation::Notation;
use crate::chess::testing::line;
use crate::games::movetext;

/// The moves that `typed` gives after `start`, or the words at which it stops.
fn read_after(start: &str, typed: &str) -> Result<String, String> {
    let start = line(start);
    let base = start.moves().len();
    read(&words(typed), &start, Letters::English, (base, 30))
        .map(Cow::into_owned)
        .map(|line| movetext::write_moves(&line, base))
        .map_err(|error| typed[error.span].to_owned())
}

#[test]
fn one_line_reads_the_same_however_it_is_written() {
    for typed in [
        "e5 Nf3 Nc6 Bb5",
        "if e5 then Nf3, if then Nc6, Bb5",
        "If e5, then Nf3. If then Nc6, I play Bb5.",
        "1... e5 2. Nf3 Nc6 3. Bb5",
        "1…e5 2.Nf3 Nc6 3.Bb5!?",
        "1. ... e5 2 Nf3 2... Nc6 3 Bb5",
        "e7 e5 g1 f3 b8 c6 f1 b5",
        "e7e5,g1f3,b8c6,f1b5",
        "5755 7163 2836 6125",
        "pawn to e5 knight to f3 knight to c6 bishop to b5",
        "P-K4 N-KB3 N-QB3 B-N5",
        "P. to K. 4 Kt. to K. B. 3 Kt. to Q. B. 3 B. to Kt. 5",
        "P. to K. 4. 2. K. Kt. to B. 3. Q. Kt. to B. 3. 3. B. to Q. Kt. 5.",
        "e5 → ♘f3 → ♞c6 → ♗b5",
    ] {
        assert_eq!(
            read_after("e2e4", typed).as_deref(),
            Ok("e7e5 g1f3 b8c6 f1b5"),
            "{typed}"
        );
    }
}

#[test]
fn two_moves_are_not_taken_for_the_ends_of_one() {
    assert_eq!(
        read_after("e2e4", "c5 d4 Nf6 e5 d5 exd6 e.p. e6").as_deref(),
        Ok("c7c5 d2d4 g8f6 e4e5 d7d5 e5d6 e7e6")
    );
}

#[test]
fn a_refusal_names_the_whole_move_and_no_more() {
    for (typed, named) in [
        ("e4 d4", "e4"),
        ("e7 e4 d4", "e7 e4"),
        ("e5 knight to f4 Nc6", "knight to f4"),
        ("d5 pawn takes f5 Nc6", "pawn takes f5"),
        ("e5 banana Nc6", "banana"),
        ("2...Nc6 3.Bb5", "2...Nc6"),
    ] {
        assert_eq!(read_after("e2e4", typed), Err(named.into()), "{typed}");
    }
}

#[test]
fn whole_games_read_back_with_only_spaces_between_the_moves() {
    for (seed, style) in (1..60).zip(Notation::ALL.into_iter().cycle()) {
        let (mut game, mut typed) = (line(""), Vec::new());
        while game.moves().len() < 80 && game.verdict().is_none() {
            let moves = game.position().legal_moves();
            let played = moves[(seed * 7919 + game.moves().len().pow(2) * seed) % moves.len()];
            typed.push(notation::write(&game, played, style, Letters::English));
            game.push(played);
        }
        let typed = typed.join(" ");
        let found = read(&words(&typed), &line(""), Letters::English, (0, 80)).map(Cow::into_owned);
        let found = found.map_err(|error| &typed[error.span]);
        assert_eq!(found.as_ref().map(Line::moves), Ok(game.moves()), "{typed}");
    }
}

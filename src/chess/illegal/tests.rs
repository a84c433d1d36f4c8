//! The explanation that a player gets for breaking each rule.

use super::Illegal;
use super::marks::BoardMarks;
use crate::chess::Square::*;
use crate::chess::notation::{Letters, Notation, Unplayable, read};
use crate::chess::testing::{diagram, line, line_from};
use crate::chess::{Bitboard, Line};

const PINNED: &str = "e2e4 e7e6 d2d4 d7d5 b1c3 f8b4";

#[track_caller]
fn refusal(line: &Line, text: &str) -> Illegal {
    match read(text, line, Letters::English) {
        Err(Unplayable::Illegal(illegal)) => illegal,
        other => panic!("{text} is {other:?}"),
    }
}

/// Checks that the explanation of each text begins with the words beside it.
#[track_caller]
fn says(line: &Line, table: &[(&str, &str)]) {
    for (text, expected) in table {
        let said = refusal(line, text).explain(line, Notation::San, Letters::English);
        assert!(said.starts_with(expected), "{text}: {said}");
    }
}

#[test]
fn the_man_must_be_there_and_be_the_movers() {
    says(&line(""), &[
        ("e3e4", "There is no piece on e3. Try another move, such as `e4` or `Nf3`."),
        ("e7e5", "The pawn on e7 is Black's, and you are playing White."),
        ("Bg1f3", "Your piece on g1 is a knight, not a bishop. That knight can go to f3 or h3"),
        ("Ndf3", "You have no knight on the d-file."),
        ("N3e5", "You have no knight on rank 3."),
    ]);
    says(&line_from("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", ""), &[
        ("Qd4", "You have no queen on the board."),
        ("RxB", "Black has no bishop on the board for you to capture."),
        ("RxK", "A king is never captured"),
        ("R. mates", "You have no rook move that gives checkmate."),
    ]);
}

#[test]
fn a_piece_needs_a_clear_way_of_its_own_kind() {
    says(&line(""), &[
        ("Bc4", "Your bishop on f1 cannot reach c4: your pawn on e2 is in the way."),
        ("bc4", "Your bishop on f1 cannot reach c4"),
        ("B-QB4", "Your bishop on f1 cannot reach c4"),
        ("Ra8", "Your rook on a1 cannot reach a8: your pawn on a2 is in the way."),
        ("Nd2", "Your knight on b1 cannot go to d2: your own pawn is there."),
        ("Ne5", "Your knights on b1 and g1 cannot reach e5: a knight jumps"),
        ("Bc3", "Your bishops on c1 and f1 cannot reach c3: a bishop moves along diagonals."),
        ("Ng1", "Your knight is already on g1."),
        ("Nxf3", "There is nothing on f3 for your knight on g1 to capture. To move it there, play `Nf3`."),
        ("NxP", "You have no knight that can capture a pawn now."),
    ]);
}

#[test]
fn a_pawn_moves_ahead_and_captures_diagonally() {
    says(&line("e2e4 e7e5 a2a3 a7a6 g1f3 h7h6"), &[
        ("e5", "Your pawn on e4 is blocked by the pawn on e5: a pawn captures diagonally"),
        ("PxP", "Your pawn on e4 is blocked by the pawn on e5"),
        ("a5", "Your pawn on a3 cannot reach a5: a pawn may move two squares only from its starting square. That pawn's only move is `a4`."),
        ("d5", "Your pawn on d2 cannot reach d5: a pawn moves one square, or two"),
        ("f4", "Your pawn on f2 cannot reach f4: your knight on f3 is in the way."),
        ("e3", "Your pawn on e4 cannot go to e3: a pawn never moves backwards or sideways."),
        ("e4d4", "Your pawn on e4 cannot go to d4: a pawn never moves backwards or sideways. The one on d2 can go there: `d4`."),
        ("exd5", "There is nothing on d5 for your pawn on e4 to capture"),
        ("d4=Q", "Your pawn on d2 cannot be promoted on d4: it must first reach rank 8."),
        ("Nc3=Q", "Your knight on b1 cannot be promoted: only a pawn can."),
    ]);
    says(&line_from("8/4P3/8/8/8/k7/8/K7 w - - 0 1", ""), &[
        ("e8=K", "A pawn that reaches e8 must become a queen, rook, bishop or knight, not a king. Choose `e8=Q`, `e8=R`, `e8=B` or `e8=N`."),
    ]);
}

#[test]
fn en_passant_follows_a_double_step_at_once() {
    let late = "It is too late for your pawn on e5 to take the pawn on d5 en passant on d6";
    says(&line("e2e4 a7a6 e4e5 d7d5 a2a3 h7h6"), &[
        ("exd6", late),
        ("PxP e.p.", late),
        ("ed", late),
        ("exd5 e.p.", late),
    ]);
    says(&line("e2e4 d7d6 e4e5 d6d5"), &[
        ("exd6", "Your pawn on e5 cannot take the pawn on d5 en passant on d6: that pawn came one square"),
    ]);
    says(&line(""), &[
        ("en passant", "You cannot capture en passant"),
    ]);
    let bared = diagram(
        ". . . . k . . .
         . . . . . . . .
         . . . . . . . .
         K . . p P . . r
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .   w - d6",
    );
    says(&Line::new(bared), &[
        ("exd6", "Taking en passant on d6 with your pawn on e5 would leave your king on a5 in check from the rook on h5."),
    ]);
}

#[test]
fn no_move_may_leave_the_king_in_check() {
    says(&line(PINNED), &[
        ("Nce2", "Your knight on c3 is pinned to your king on e1 by the bishop on b4. The one on g1 can go there: `Ne2`."),
        ("Nxd5", "Your knight on c3 is pinned to your king on e1 by the bishop on b4. That knight has no move now"),
    ]);
    says(&line("e2e4 e7e6 d2d4 f8b4"), &[
        ("Nf3", "Your king on e1 would still be in check from the bishop on b4. Get out of check with"),
    ]);
}

#[test]
fn the_king_may_not_step_into_check() {
    let position = diagram(
        ". . . r . . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . k .
         . . . n . . . .
         . . . . K . . .   w",
    );
    says(&Line::new(position), &[
        ("Kf1", "Your king cannot go to f1: it would be in check there from the knight on d2."),
        ("Kxd2", "Your king cannot take the knight on d2: it would be in check there from the rook on d8."),
        ("Kf2", "Your king cannot go to f2, next to the king on g3"),
    ]);
}

#[test]
fn castling_needs_a_clear_and_safe_way() {
    let at = |fen| line_from(fen, "");
    let through = "You cannot castle kingside: your king would pass through check on f1, from the rook on f8.";
    says(&at("4kr2/8/8/8/8/8/8/R3K2R w KQ - 0 1"), &[
        ("O-O", &format!("{through} You can castle on the other side: `O-O-O`.")),
        ("e1g1", through),
        ("e1h1", through),
        ("Kg1", through),
    ]);
    says(&at("4k1r1/8/8/8/8/8/8/4K2R w K - 0 1"), &[
        ("castle", "You cannot castle kingside: your king would land in check on g1, from the rook on g8."),
        ("O-O-O", "You cannot castle queenside: you have no rook at home on that side."),
    ]);
    says(&at("4k3/8/8/b7/8/8/8/4K2R w K - 0 1"), &[
        ("O-O", "You cannot castle out of check, and your king on e1 is in check from the bishop on a5."),
    ]);
    says(&line(""), &[
        ("castle", "You cannot castle kingside: your bishop on f1 and your knight on g1 are in the way."),
    ]);
}

#[test]
fn the_history_tells_how_the_right_to_castle_was_lost() {
    let after = |moves| line_from("r3k2r/8/8/8/8/8/6b1/R3K2R w KQkq - 0 1", moves);
    for (moves, expected) in [
        (
            "h1h2 a8a7 h2h1 a7a8",
            "You cannot castle kingside: the rook that began on h1 has already moved.",
        ),
        (
            "e1e2 a8a7 e2e1 a7a8",
            "You can no longer castle: your king has already moved.",
        ),
        (
            "a1a2 g2h1",
            "You cannot castle kingside: your rook on h1 was captured.",
        ),
        ("e1c1 a8a7", "You have already castled in this game."),
    ] {
        says(&after(moves), &[("O-O", expected)]);
    }
    says(&line_from("4k3/8/8/8/8/8/8/4K2R w - - 0 1", ""), &[
        ("e1g1", "You cannot castle kingside: this game began from a position without that right."),
    ]);
}

#[test]
fn advice_is_in_the_players_notation_and_squares_are_not() {
    let line = line(PINNED);
    let said = refusal(&line, "N(B3)-K2").explain(&line, Notation::Descriptive, Letters::English);
    assert!(
        said.ends_with("The one on g1 can go there: `N-K2`."),
        "{said}"
    );
}

#[test]
fn marks_show_the_cause_and_where_the_man_can_go() {
    let marks = |moves, text| refusal(&line(moves), text).board_marks(line(moves).position());
    let pin = BoardMarks {
        arrows: vec![(B4, E1)],
        marks: C3.into(),
        dots: Bitboard::EMPTY,
    };
    assert_eq!(marks(PINNED, "Nxd5"), Some(pin));
    let own_man = BoardMarks {
        arrows: Vec::new(),
        marks: D2.into(),
        dots: Bitboard::from_iter([A3, C3]),
    };
    assert_eq!(marks("", "Nd2"), Some(own_man));
    assert_eq!(marks("", "e3e4"), None);
}

#[test]
fn a_try_at_en_passant_is_explained_as_one_however_it_is_written() {
    let behind = "Your pawn on e5 can take the pawn on d5 only en passant, which lands behind it \
                  on d6. To move it there, play `exd6`.";
    says(&line("e2e4 a7a6 e4e5 d7d5"), &[
        ("exd5", behind), ("e5d5", behind), ("xd5", behind), ("pawn takes d5", behind),
        ("e6 e.p.", "There is nothing on e6 for your pawn on e5 to capture."),
    ]);
    says(&line("e2e4 a7a6 e4e5 d7d5 a2a3 h7h6"), &[("PxP", "It is too late"), ("PxQP", "It is too late")]);
    let bares = "Taking en passant on d6 with your pawn on e5 would leave your king on a5 in \
                 check from the rook on h5.";
    for passed in ["d6", "-"] {
        let start = line_from(&format!("8/8/8/K2pP2r/8/8/8/7k w - {passed} 0 1"), "");
        says(&start, &[("exd6", bares), ("PxP", bares)]);
    }
}

#[test]
fn a_king_sent_too_far_is_told_how_to_castle() {
    says(&line("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5"), &[
        ("Kh1", "Your king on e1 cannot reach h1: a king moves one square at a time. To castle, play `O-O`."),
    ]);
}

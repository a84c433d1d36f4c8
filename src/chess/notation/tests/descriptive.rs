//! Reading English descriptive notation.

use super::reads;
use crate::chess::testing::{diagram, line, line_from};
use crate::chess::{Line, Position};

#[test]
fn ranks_count_from_the_movers_side() {
    let pushes = "P-K4|p-k4|P - K 4|P–K4|PK4|P to K4|P. to K's 4th.|P. to K. 4th sq.|KP-K4|\
                  Pawn to King's fourth|pawn to kings 4|pawn to king four|K.P. two|King’s Pawn two squares";
    reads(&line(""), &[
        (pushes, "e2e4"),
        ("K. P. one", "e2e3"),
        ("P-K5", "illegal"),
    ]);
    reads(&line("e2e4"), &[(pushes, "e7e5"), ("Q. B. P. one", "c7c6")]);
}

#[test]
fn a_side_is_needed_only_when_two_moves_fit() {
    reads(&line(""), &[
        ("N-KB3|Kt-KB3|KT-KB3|kt-kb3|KN-B3|KKt to B3|K. Kt. to K. B's 3d.|N(KN1)-B3", "g1f3"),
        ("King's Knight to Bishop's third|Kt. to K. B. 3rd|♘-KB3", "g1f3"),
        ("N-B3|N(1)-B3", "ask b1c3 g1f3"),
        ("B. P. two", "ask c2c4 f2f4"),
        ("KKt-QB3|QKt-KB3|QP-K4|B-B4|PxP", "illegal"),
        ("P-K9|P-4|P-KK4|P-P4|QK-K2|P-|Px", "unreadable"),
    ]);
}

#[test]
fn his_and_her_are_the_movers_own_file_and_no_rank_is_the_first() {
    let position = diagram(
        ". . . . . . k .
         . . . . . p p p
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . Q . .
         . . . . . K . .
         R . . . . . . R   w",
    );
    reads(&Line::new(position), &[
        ("Q. to her 5th|Queen to her own fifth", "f3d5"),
        ("Q. to her B's 3d", "f3c3"),
        ("K. to his sq.|K to K square|K-K", "f2e1"),
        ("K. to his Kt's 3d", "f2g3"),
        ("Q. R. to his 5th", "a1a5"),
        ("Q. R. to Q.|QR-Q sq|R (Q R 1) - Q 1|R/QR1-Q1|R. (Q. R. sq.) to Q's sq.", "a1d1"),
        ("R. to his 5th", "ask a1a5 h1h5"),
        ("R. mates|R. checks.|R. checks at Q. R's 8th", "a1a8"),
        ("Q. mates", "f3a8"),
        ("Q. checks", "ask f3f7 f3a8"),
        ("K. checks", "illegal"),
    ]);
}

#[test]
fn either_man_of_a_capture_can_be_named_by_its_square() {
    let position = diagram(
        ". . . . k . . .
         . . . . . . . .
         . . . . . . . .
         . . p . p . . .
         . P . P . . . .
         . . . . . N . .
         . . . . . . . .
         . . . . K . . .   w",
    );
    reads(&Line::new(position), &[
        ("PxP|P X P|P. takes P.", "ask b4c5 d4c5 d4e5"),
        ("PxBP|PxQBP|PxP(B5)|PxP/QB5", "ask b4c5 d4c5"),
        ("NPxP|KtPxP|Q. Kt. P. takes P.|P(N4)xP", "b4c5"),
        ("QPxBP|Q P x B P", "d4c5"),
        ("PxKP|P takes P at K5|Pawn takes King's Pawn|PxP(K)", "d4e5"),
        ("KtxP|Kt(B3)xP|N/3xKP|KttakesP", "f3e5"),
        ("PxKBP|KPxP|PxP(B4)|PxB|N(Q2)xP|N(b3)xP|knight on b3 takes pawn", "illegal"),
    ]);
}

#[test]
fn a_piece_keeps_the_name_that_it_began_with() {
    // The rooks change sides: the king's ends on a3, the queen's on h1.
    let crossed = "a2a4 g8f6 h2h4 f6g8 h1h3 g8f6 h3a3 f6g8 b1c3 g8f6 d2d4 f6g8 c1f4 g8f6 d1d2 f6g8 \
                   e1c1 g8f6 g1f3 f6g8 g2g3 g8f6 f1g2 f6g8 d1h1 g8f6 c1b1 f6g8 b1a2 g8f6 a3b3 f6g8 \
                   c3e4 g8f6 f3e5 f6g8 h1h3 g8f6 g3g4 f6g8";
    reads(&line(crossed), &[
        ("KR-Q3", "b3d3"),
        ("QR-Q3", "h3d3"),
        // The king's rook cannot go there, so the name passes to the one now on that side.
        ("KR-KR1", "h3h1"),
        ("QB-N3|QB-KN3", "f4g3"),
        ("KB-B3", "g2f3"),
    ]);
}

#[test]
fn with_no_history_a_side_means_the_nearer_piece() {
    reads(&line_from("4k3/8/8/8/1R4R1/8/8/4K3 b - - 0 1", "e8d8"), &[
        ("KR-K4", "g4e4"),
        ("QR-K4", "b4e4"),
    ]);
    reads(&line_from("4k3/8/1R6/8/8/8/1R6/4K3 w - - 0 1", ""), &[
        ("KR-N4", "ask b2b4 b6b4"),
        ("R(2)-N4|R/2-N4|R2-N4", "b2b4"),
    ]);
}

#[test]
fn in_chess960_the_left_of_two_pieces_is_the_queens() {
    // BBQNNRKR
    reads(&Line::new(Position::chess960(0)), &[
        ("QN-B3", "d1c3"),
        ("KN-B3", "e1f3"),
    ]);
}

#[test]
fn a_victim_is_named_for_its_side_too() {
    let line = line("e2e4 g8f6 d1f3 b8c6 f3c3 a7a6");
    reads(&line, &[
        ("QxKKt|Q. takes K. Kt.", "c3f6"),
        ("QxQN", "c3c6"),
        ("QxN", "ask c3c6 c3f6"),
    ]);
}

#[test]
fn the_kind_of_check_picks_among_candidates() {
    let position = diagram(
        ". . . . k . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . . . . N . N .
         . . . . . . . .
         . . . . . . . .
         . . . . R . K .   w",
    );
    reads(&Line::new(position), &[
        ("N-B6|N-B6ch|Kt to B6 (ch.)", "ask e4f6 g4f6"),
        ("N-B6 dbl ch|Kt-B6 double check|Nf6++|Kt. to B's 6th. (disc. ch.)", "e4f6"),
    ]);
}

#[test]
fn a_quiet_move_outranks_a_capture_without_its_sign() {
    reads(&line_from("4k3/8/8/8/8/2p5/4N3/1N2K1N1 w - - 0 1", ""), &[
        ("N-B3", "g1f3"),
        ("N-QB3", "ask b1c3 e2c3"),
    ]);
}

#[test]
fn promotions_are_written_in_many_ways() {
    reads(&line_from("3r4/4P3/8/8/8/k7/8/K7 w - - 0 1", ""), &[
        ("P-K8(Q)|P-K8=Q|P-K8/Q|P-K8Q|P. to K. 8 (Queens)|P. Queens|P. Queens, and wins.", "e7e8q"),
        ("PxR(Q)|PxR/Q|PxR=Q|PxR(Q8)(Q)|P. takes R., becoming a Q. (ch.)|P takes R queens", "e7d8q"),
        ("PxR(Kt)|PxR(N)ch|P. takes R., becoming a Kt.", "e7d8n"),
        ("P-K8|PxR|K. P. one", "promote"),
    ]);
}

#[test]
fn text_that_reads_both_ways_is_asked_about() {
    let both = diagram(
        ". . . . . . . k
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         B . . . . . . .
         . . . . . . . .
         . . . . K B . .   w",
    );
    reads(&Line::new(both), &[
        ("Bb4|bb4|bishop to b4", "a3b4"),
        ("B-B4|B to B4|B. to B's 4th", "f1c4"),
        ("b-b4|B-b4|BB4|Bishop to B4", "ask a3b4 f1c4"),
    ]);
    reads(&line("e2e4 e7e5"), &[
        ("b-b4|BB4", "f1c4"),
        ("Bb4|bb4|bishop to b4", "illegal"),
    ]);
    reads(&line_from("7k/8/8/8/8/B7/8/4K3 w - - 0 1", ""), &[
        ("b-b4|BB4", "a3b4"),
        ("B-B4", "illegal"),
    ]);
}

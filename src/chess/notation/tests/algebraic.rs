//! Reading SAN, coordinates, English and other languages' letters.

use super::{outcome, reads, reads_in};
use crate::chess::notation::{Family, Letters, read_in_file};
use crate::chess::testing::{diagram, line, line_from};
use crate::chess::{Line, Position, Variant};

const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const PROMOTING: &str = "3r4/4P3/8/8/8/k7/8/K7 w - - 0 1";

#[test]
fn a_quiet_move_has_many_spellings() {
    reads(&line(""), &[
        ("e4|E4|Pe4|pe4|e 4|♙e4|е4|Е4|ｅ４|1.e4|1 e4|e4!?|e4.|'e4'|“e4”|**e4**|(e4)", "e2e4"),
        ("e2e4|E2E4|E2e4|e2-e4|e2 – e4|e2 e4|e2, e4|e2 to e4|from e2 to e4|e2->e4|e2→e4", "e2e4"),
        ("5254|52-54|52 54|1. 5254|pawn e4|Pawn to E4|e pawn to e4|king's pawn to e4", "e2e4"),
        ("Nf3|nf3|NF3|N f3|N-f3|Ktf3|Ngf3|N1f3|Ng1f3|Ng1-f3|N(g1)-f3|♞\u{fe0f}f3|Nf3#", "g1f3"),
        ("knight f3|night f3|KNIGHT TO F3|knight from g1 to f3|knight on g1 to f3", "g1f3"),
        ("g1 knight to f3|move my knight to f3|knight to f three|king's knight to f3", "g1f3"),
        ("b4|B4|b2b4|B2b4|B2B4|B2-B4|pawn to b4", "b2b4"),
    ]);
}

#[test]
fn a_capture_has_many_spellings() {
    reads(&line("e2e4 d7d5"), &[
        ("exd5|EXD5|Exd5|ed5|ed|exd|e:d5|e×d5|ехd5|ed5:|e4xd5|e4d5|e4-d5|xd5|Pxd5|d5", "e4d5"),
        ("takes on d5|takes d5|e takes d5|pawn takes pawn|pawn takes|takes pawn", "e4d5"),
        ("e pawn takes d pawn|pawn takes the pawn on d5|pawn captures d5 pawn", "e4d5"),
        ("exf5|exf|ef|exN|pawn takes knight|Nxd5|e4xe5|exe5|cxd5", "illegal"),
    ]);
    reads(&line("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6"), &[
        ("Bxc6|bxc6|Bc6|bc6|BxN|bxn|BxNc6|B:c6|bishop takes knight|takes knight", "b5c6"),
        ("bishop takes", "ask b5a6 b5c6"),
        ("takes pawn", "ask b5a6 f3e5"),
    ]);
}

#[test]
fn chat_and_fragments_are_not_moves() {
    reads(&line("e2e4 d7d5"), &[
        ("| |hello|e9|i4|e0|Ni3|e|N|Nf|Nx|x|4|1.|e2e|e2e9|525|52549|525411|9254|--|0000", "unreadable"),
        ("O|O-|O-O-O-O|1-0|0-1|1/2-1/2|knight|knight on f3|takes|to|check|mate|+|=", "unreadable"),
        ("draw|resign|fen|pgn|takeback|gg|ok|bad|:P|xP|XD|not e5|e5 or Nf3|Nf3 Nc6", "unreadable"),
        ("done|gone|height|phone|deep|played|expand|next", "unreadable"),
        ("e5 e6 e7|don't castle|castle to d1|castle long short|Кf3|Сd5|<@5254>", "unreadable"),
    ]);
}

#[test]
fn text_past_the_limit_is_unreadable() {
    let padded = |length: usize| format!("{:length$}", "e4");
    reads(&line(""), &[
        (&padded(100), "e2e4"),
        (&padded(101), "unreadable"),
    ]);
}

#[test]
fn every_part_that_is_written_must_be_true() {
    reads(&line(""), &[
        ("Nbf3|N2f3|Bg1f3|Ne4|Ke2e4|e3e4|e7e5|Nxf3|xe4|e2xe4|e4=Q|Nf3=Q|52541", "illegal"),
    ]);
}

#[test]
fn the_case_of_b_decides_between_pawn_and_bishop() {
    let both = diagram(
        ". . . . k . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . . p . . . . .
         . P . . . . . .
         . . . . . . . .
         . . . . K B . .   w",
    );
    reads(&Line::new(both), &[
        ("bxc4|bc4|bxc|bc|Bxc|b3c4|B3c4", "b3c4"),
        ("Bxc4|Bc4|BxP|bishop takes c4", "f1c4"),
        ("BXC4|xc4|bxp", "ask b3c4 f1c4"),
    ]);
    reads(&line_from("4k3/8/8/8/2p5/1P6/8/4K3 w - - 0 1", ""), &[
        ("Bxc4|BXC4|Bc4", "b3c4"),
        ("BxP", "illegal"),
    ]);
}

#[test]
fn a_pinned_pawn_does_not_become_a_bishop() {
    let position = diagram(
        ". r . . k . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . . p . . . . .
         . P . . . . . .
         . . . . . . . .
         . K . . . B . .   w",
    );
    reads(&Line::new(position), &[
        ("bxc4|bc4", "illegal"),
        ("Bxc4", "f1c4"),
    ]);
}

#[test]
fn coordinates_on_the_b_file_are_not_a_bishops_rank() {
    reads(&line_from("4k3/8/8/8/8/1p6/1P1B4/4K3 w - - 0 1", ""), &[
        ("b2b4|B2B4|b2-b4", "illegal"),
    ]);
    reads(&line_from("4k3/8/8/8/8/8/1P1B4/4K3 w - - 0 1", ""), &[
        ("b2b4", "b2b4"),
        ("B2b4", "ask b2b4 d2b4"),
    ]);
}

#[test]
fn a_blocked_push_does_not_become_a_capture() {
    reads(&line("e2e4 e7e5 d2d4 d7d6"), &[
        ("e5|pawn to e5|P-K5", "illegal"),
        ("de5|d4e5|QP-K5", "d4e5"),
    ]);
}

#[test]
fn a_check_sign_picks_among_candidates() {
    let position = diagram(
        ". . . . k . . .
         . . . . . . . .
         . . . . . . . .
         . . . . . . . .
         . . . . N . . .
         . . . . . . . .
         . . . . . . . .
         . N . . R . K .   w",
    );
    reads(&Line::new(position), &[
        ("Nc3", "ask b1c3 e4c3"),
        ("Nc3+|Nc3#|knight c3 check|N-B3 dis ch", "e4c3"),
    ]);
}

#[test]
fn en_passant_is_never_another_capture() {
    let open = "e2e4 a7a6 e4e5 f7f6 a2a3 d7d5";
    reads(&line(open), &[
        ("exd6|exd6 e.p.|exd6ep|ed|d6|exd5 e.p.|PxP e.p.|PxP(ep)|en passant", "e5d6"),
        ("pawn takes pawn on d5|pawn takes en passant|PxQP", "e5d6"),
        ("PxP", "ask e5d6 e5f6"),
        ("exd5", "illegal"),
    ]);
    reads(&line(&format!("{open} h2h3 h7h6")), &[
        ("PxP e.p.|en passant|exd6", "illegal"),
        ("PxP|exf6 e.p.", "e5f6"),
    ]);
}

#[test]
fn a_promotion_names_its_piece_or_is_asked_about() {
    reads(&line_from(PROMOTING, ""), &[
        ("e8=Q|e8Q|e8q|e8(Q)|e8/q|e8=q+|e8=♕|E7E8Q|e7-e8=Q|57581|e8 queen|e8 queens", "e7e8q"),
        ("pawn to e8 promoting to a queen|e8 promote to queen|promote to queen", "e7e8q"),
        ("e8b|e8=B|e7e8b|57583", "e7e8b"),
        ("exd8=N|ed8n|edN|exd8 knight|e7d8n|pawn takes rook becoming a knight", "e7d8n"),
        ("e8|e7e8|5758|e8=|e8+|exd8|pawn takes rook", "promote"),
        ("e8=K|e8=P|e7e8k|e8 king|pawn takes queen|pawn takes knight|♙xQ", "illegal"),
        ("e8=X|e8=QR|57585", "unreadable"),
    ]);
}

#[test]
fn castling_has_many_spellings() {
    reads(&line_from(CASTLING, ""), &[
        ("O-O|0-0|o-o|OO|00|O—O|O - O|О-О|O-O+|12. 0-0!|e1g1|e1h1|e1xh1|Kg1|Ke1-g1|5171", "e1g1"),
        ("castle short|short castle|castle kingside|king-side castle|castle king's side", "e1g1"),
        ("Castles K.R.|Castles KR|Castles on K's side.|king to g1|K-KN1", "e1g1"),
        ("O-O-O|0‑0‑0|ooo|e1c1|e1a1|Kc1|queenside castle|castle queens side|long castling", "e1c1"),
        ("king castles queenside|Castles (Q. R.)|Castles (Q's side.)|Castles on Q's side. (ch.)", "e1c1"),
        ("castle|Castles.|king castles", "ask e1c1 e1g1"),
        ("Kh1|Kxh1|Kxg1|KxR|e1b1|K-N1", "illegal"),
        ("K-B1", "e1f1"),
    ]);
    reads(&line_from("4k3/8/8/8/8/8/8/4K2R w K - 0 1", ""), &[
        ("castle", "e1g1"),
        ("O-O-O|castle long", "illegal"),
    ]);
}

#[test]
fn in_chess960_an_ordinary_king_move_outranks_castling() {
    let start = Position::from_fen("4k3/8/8/8/8/8/8/R4K1R w KQ - 0 1", Variant::Chess960);
    reads(&Line::new(start.unwrap().0), &[
        ("O-O|f1h1|Kxh1|castle short", "f1h1"),
        ("Kg1|f1g1|kg1", "f1g1"),
        ("O-O-O|f1a1|Kc1|f1c1", "f1a1"),
        ("Kh1", "illegal"),
    ]);
}

#[test]
fn a_languages_letters_outrank_the_english_ones() {
    let open = line("e2e4 e7e5 h2h4 d7d6");
    reads_in(Letters::German, &open, &[
        ("Sf3|sf3|Nf3", "g1f3"),
        ("Lc4|Bc4", "f1c4"),
        ("De2|de2|Qe2", "d1e2"),
        ("Th3|Rh3", "h1h3"),
        ("D4|D2D4", "d2d4"),
    ]);
    reads_in(Letters::French, &open, &[
        ("Re2|re2|Ke2", "e1e2"),
        ("Ch3|ch3", "g1h3"),
        ("Fc4|fc4", "f1c4"),
        ("Th3|R-R3|rook h3", "h1h3"),
        ("Rh3", "illegal"),
        ("next|text|except", "unreadable"),
    ]);
    reads_in(Letters::Spanish, &open, &[
        ("Ac4|ac4", "f1c4"),
        ("A4", "a2a4"),
    ]);
    reads_in(Letters::Dutch, &open, &[
        ("Pf3", "g1f3"),
        ("f3|pawn f3|P-KB3", "f2f3"),
        ("Pd4", "illegal"),
    ]);
    reads(&open, &[("Sf3|Lc4|Th3", "unreadable")]);
    reads_in(Letters::Italian, &line_from(PROMOTING, ""), &[
        ("e8=A|e8a|e7e8b", "e7e8b"),
        ("e8=T|e7e8r|P-K8(R)", "e7e8r"),
        ("e8=R", "illegal"),
    ]);
}

#[test]
fn a_file_keeps_to_its_family_and_is_forgiven_a_capture_sign() {
    let line = line("e2e4 e7e5 d2d3 d7d6 c1d2 a7a6 d3d4 a6a5");
    let read = |text, family| read_in_file(text, &line, family, Letters::English);
    let move_of = |text, family| outcome(&line, read(text, family).map(|found| found.played));
    assert_eq!(move_of("b-b4", Family::Algebraic), "d2b4");
    assert_eq!(move_of("b-b4", Family::Descriptive), "ask d2f4 f1c4");
    assert_eq!(move_of("P-Q5", Family::Algebraic), "unreadable");
    assert_eq!(move_of("d5", Family::Descriptive), "unreadable");
    assert_eq!(move_of("NxP", Family::Descriptive), "illegal");
    let warned =
        ["Nxf3", "Nf3", "dxe5"].map(|text| read(text, Family::Algebraic).unwrap().captures_nothing);
    assert_eq!(warned, [true, false, false]);
}

#[test]
fn a_capital_b_may_be_the_file_where_the_bishop_has_another_letter() {
    let both = line_from("4k3/8/8/8/2p5/1P6/8/4KB2 w - - 0 1", "");
    reads_in(Letters::German, &both, &[
        ("Bxc4|Bc4", "ask b3c4 f1c4"),
        ("Lxc4|BxP", "f1c4"),
        ("bxc4", "b3c4"),
        ("Bd3", "f1d3"),
    ]);
}

#[test]
fn polite_words_round_a_move_are_ignored() {
    reads(&line(""), &[("e4 please|I play e4|please play P-K4", "e2e4")]);
}

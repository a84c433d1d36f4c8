//! What stands among the moves and is no part of them.

use super::{check, check_all, only};
use crate::chess::notation::Letters;
use crate::chess::pgn::{Note, Reader};

fn glyphs(file: &str) -> Vec<(usize, u8)> {
    (only(file).notes.into_iter())
        .filter_map(|(ply, note)| match note {
            Note::Glyph(glyph) => Some((ply, glyph)),
            _ => None,
        })
        .collect()
}

#[test]
fn a_dash_may_part_the_two_sides_moves() {
    check_all(
        "e4 e5 Nf3 Nc6",
        &[
            "1. e4 - e5 2. Nf3 - Nc6",
            "1. e2-e4 – e7-e5\n2. Ng1-f3 – Nb8-c6",
            "1. e4 / e5\n2. Nf3 / Nc6",
            "1. P-K4 - P-K4 2. Kt-KB3 - Kt-QB3",
            "1. e2 - e4 e7 - e5 2. Ng1 - f3 Nb8 - c6",
        ],
    );
}

#[test]
fn a_novelty_is_neither_a_knight_nor_a_promotion() {
    for mark in ["N", " N", " TN", " (N)"] {
        let file = format!("1. e4 e5 2. Nf3{mark} d6");
        check_all("e4 e5 Nf3 d6", &[&file]);
        assert_eq!(glyphs(&file), [(3, 146)], "{file}");
    }
    assert_eq!(glyphs("1. e4!N e5"), [(1, 1), (1, 146)]);
    check([
        ("1. e4 N f6 2. N c3", "e4 Nf6 Nc3"),
        ("4k3/P7/8/8/8/8/8/4K3 w\n1. a8 N Kd7", "a8=N Kd7"),
        ("4k3/P7/8/8/8/8/8/4K3 w\n1. a8N Kd7", "a8=N Kd7"),
        ("4k3/P7/8/8/8/8/8/4K3 w\n1. a8=Q N Kd7", "a8=Q+ Kd7"),
    ]);
}

#[test]
fn every_sign_after_a_move_is_kept() {
    for (sign, glyph) in [("+--", 20), ("=/∞", 44), ("↑", 36), ("⇆", 132), ("²", 14)] {
        let file = format!("1. e4!{sign} e5 {sign} 2. Nf3");
        assert_eq!(glyphs(&file), [(1, 1), (1, glyph), (2, glyph)], "{file}");
    }
}

#[test]
fn times_footnotes_and_diagrams_are_not_moves() {
    for file in [
        "1.\ne4\n0.1s\ne5\n2.3s\n2.\nNf3\n12s",
        "1. e4 (0:05) e5 (1:02) 2. Nf3 10:00",
        "1. e4 (D) e5 2. Nf3 (D)",
        "1. P. to K's 4th. (A.) 1. P. to K's 4th. (B)\n2. Kt. to K. B's 3d.",
        "1. P-K4\n\n +-----+\n8 |#R |#Kt|#B |#Q |#K |#B |#Kt|#R |\n  A B C D E F G H\n\n\
         1. ... P-K4\n2. Kt-KB3",
    ] {
        check_all("e4 e5 Nf3", &[file]);
        assert_eq!(only(file).warnings, [""; 0], "{file}");
    }
}

#[test]
fn mate_in_the_closing_words_picks_the_last_move() {
    for last in ["Q takes P and mates", "QxP ch and mate", "QxP\n  Mate."] {
        let file = format!("1. P-K4 P-K4 2. Q-R5 Kt-QB3 3. B-B4 Kt-B3 4. {last}");
        check_all("e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#", &[&file]);
    }
}

#[test]
fn a_books_wording_inside_a_move_does_not_end_the_game() {
    let check_each = |before: &str, moves: &[&str], after: &str, expected: &str| {
        for written in moves {
            check_all(expected, &[&format!("{before} {written}   {after}")]);
        }
    };
    check_each(
        "1. P-K4 P-K4 2. P-KB4 PxP 3. P-Q4 P-Q3\n4.",
        &["Q. B. takes Gambit P.", "B. takes the doubled Pawn."],
        "4. P. to K. R's 3d.",
        "e4 e5 f4 exf4 d4 d6 Bxf4 h6",
    );
    check_each(
        "1. P-K4 P-Q4 2. PxP P-QB3 3. PxP P-QR3 4. PxP P-R3\n5.",
        &[
            "P. takes Q. R. and makes a Q.",
            "P. takes R., claiming a Q.",
        ],
        "P-K3",
        "e4 d5 exd5 c6 dxc6 a6 cxb7 h6 bxa8=Q e6",
    );
    check_each(
        "1. P-K4 P-QR3 2. P-K5 P-Q4\n3.",
        &["P. takes P. _en passant_."],
        "QxP",
        "e4 a6 e5 d5 exd6 Qxd6",
    );
}

#[test]
fn moves_in_square_brackets_and_footnotes_are_not_played() {
    check_all(
        "e4 e5 Nf3",
        &[
            "1. e4 e5 [1... c5 2. Nf3 [2. c3] d6] 2. Nf3",
            "1. e4 e5 [1... c5\n2. Nf3 d6] 2. Nf3",
            "1. P-K4 P-K4 2. Kt-KB3[A]\n\n[Footnote A: 2. P-Q4 is\nbetter.]",
            "1. P-K4 P-K4 2. Kt-KB3[A]\n\n[A] P-Q4 is the reply.",
        ],
    );
    check([(
        "[Event \"A\"]\n1. e4 [open\n\n[Event \"B\"]\n1. d4 *",
        "Game 1, line 2: The [ here is never closed. Add the missing ]. | d4",
    )]);
}

#[test]
fn an_editors_marks_are_not_moves() {
    check_all(
        "e4 e6 d4 d5",
        &[
            "1. e4 e6 RR {an editor speaks} 2. d4 d5",
            "1. e4 e6 2. d4 (RR 2. d3) d5",
            "1. e4 D e6 2. d4 d5 D",
            "1. e4 e6 {See} D 2. d4 d5",
        ],
    );
}

#[test]
fn a_variation_may_open_with_a_comment_at_the_start_of_a_line() {
    check_all(
        "e4 e5 Nf3 Nc6",
        &[
            "1. e4 e5 2. Nf3\n({It is also good to play} 2. Nc3)\n2... Nc6",
            "1. e4 e5 2. Nf3\n\n( {It is also\ngood to play} 2. Nc3 ) Nc6",
            "1. e4 e5 2. Nf3\n$1 {This is the most usual move} Nc6",
        ],
    );
}

#[test]
fn moves_may_count_from_zero_and_a_lone_pawn_may_go_one() {
    check([
        (
            "4k3/8/8/8/8/8/4P3/4K3 w - - 0 0\n0. e4 Kd7\n1. e5",
            "e4 Kd7 e5",
        ),
        ("4k3/8/8/8/8/8/4P3/4K3 b - - 0 0\n0... Kd7 1. e4", "Kd7 e4"),
        ("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1; 1. e4 Kd7", "e4 Kd7"),
        (
            "8/P7/7k/8/8/8/4P3/4K3 w\n1. P. one, becoming a Queen",
            "a8=Q",
        ),
    ]);
}

#[test]
fn a_forfeit_is_a_result_and_never_castling() {
    const ITALIAN: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    for (tag, moves, plies, result, warnings) in [
        ("+--", "+--".into(), 0, "1-0", 0),
        ("-/+", "-/+".into(), 0, "0-1", 0),
        ("0F-1F", "*".into(), 0, "0-1", 0),
        ("1F-0F", "1F-0F".into(), 0, "1-0", 0),
        ("*", "--+".into(), 0, "0-1", 0),
        ("*", format!("{ITALIAN} 0-0"), 6, "*", 1),
        ("*", format!("{ITALIAN} 4. O-O Nf6 5. d3 0-0"), 10, "*", 0),
        ("0-0", "0-0".into(), 0, "*", 1),
        ("0-0", format!("{ITALIAN} 0-0"), 6, "*", 1),
        ("0-0", format!("{ITALIAN} 4. 0-0 0-0"), 7, "*", 1),
        ("1-0", format!("{ITALIAN} 0-0"), 7, "1-0", 0),
        ("won", ITALIAN.into(), 6, "*", 1),
    ] {
        let game = only(format!("[Result \"{tag}\"]\n\n{moves}"));
        let found = (
            game.record.line.moves().len(),
            game.record.result.to_string(),
            game.warnings.len(),
        );
        assert_eq!(found, (plies, result.into(), warnings), "{tag} {moves}");
    }
}

#[test]
fn a_code_page_is_named_in_a_warning_unless_it_was_chosen() {
    let file = &b"[White \"\xd2\xe0\xeb\xfc\"]\n\n1. e4 *"[..];
    assert!(only(file).warnings[0].contains("windows-1252"));
    let mut games = Reader::new(file, Letters::English).encoded("1251".parse().ok());
    let game = games.next().unwrap().unwrap();
    assert_eq!(
        (game.record.tag("White"), game.warnings.len()),
        (Some("Таль"), 0)
    );
}

#[test]
fn a_line_that_is_not_read_in_the_chosen_code_page_gets_a_warning() {
    // In code page 866 this word is valid UTF-8 as well.
    let file = &b"1. e4 {\xe5\xae\xa4} e5 *"[..];
    let mut games = Reader::new(file, Letters::English).encoded("866".parse().ok());
    assert!(games.next().unwrap().unwrap().warnings[0].contains("not read as IBM866"));
}

#[test]
fn a_game_with_letters_that_only_english_has_is_read_as_english() {
    const ROOKS: &str = "d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7 Rd1 Rd8";
    for (letters, written, read) in [
        (Letters::Spanish, ROOKS, ROOKS),
        (
            Letters::French,
            "e4 e5 Ke2 a5 a4 Ra6",
            "e4 e5 Ke2 a5 a4 Ra6",
        ),
        (Letters::Finnish, "e4 e5 Nf3 a6 Rg1", "e4 e5 Nf3 a6 Rg1"),
        (
            Letters::Turkish,
            "e4 e5 Nf3 a6 Bc4 a5 Kf1",
            "e4 e5 Nf3 a6 Bc4 a5 Kf1",
        ),
        (
            Letters::Hungarian,
            "Nf3 a5 a4 Ra6 b3 h6 Ba3",
            "Nf3 a5 a4 Ra6 b3 h6 Ba3",
        ),
        // A letter of the chosen language outweighs a slip into English.
        (Letters::Spanish, "e4 e5 Cf3 Nc6 Re2", "e4 e5 Nf3 Nc6 Ke2"),
        (Letters::Spanish, "e4 e5 Re2", "e4 e5 Ke2"),
        (Letters::German, "e4 e5 Nf3 sc6 lc4", "e4 e5 Nf3 Nc6 Bc4"),
        (
            Letters::Turkish,
            "e4 e5 Nf3 a5 Se2 Ka6",
            "e4 e5 Nf3 a5 Ke2 Ra6",
        ),
    ] {
        let game = Reader::new(written.as_bytes(), letters).next().unwrap();
        assert_eq!(super::san(&game.unwrap().record.line), read, "{written}");
    }
}

#[test]
fn a_last_castling_in_zeros_gets_a_warning_where_a_result_is_likely() {
    const START: &str = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    for (file, is_doubted) in [
        (format!("{START} 4. O-O 0-0"), true),
        (format!("[White \"Ann\"]\n\n{START} 4. d3 0-0"), true),
        (format!("{START} 4. 0-0 0-0"), false),
        (format!("{START} 4. O-O 0-0 *"), false),
    ] {
        assert_eq!(!only(&file).warnings.is_empty(), is_doubted, "{file}");
    }
}

#[test]
fn moves_may_follow_a_fen_on_its_line() {
    const FEN: &str = "4k3/8/8/8/8/8/4P3/4K3 w - -";
    for rest in ["0 1 1. e4 Kd7", "1. e4 Kd7", "0 1; 1.e4 Kd7", "0 1 e4 Kd7"] {
        let line = only(format!("{FEN} {rest}")).record.line;
        assert_eq!(line.start().fen(), format!("{FEN} 0 1"), "{rest}");
        assert_eq!(super::san(&line), "e4 Kd7", "{rest}");
    }
}

#[test]
fn a_glyph_before_a_variations_first_move_goes_after_it() {
    let game = only("1. e4 e5 ($142 1... c5 $1) (RR 1... e6) *");
    let pgn = game.record.to_pgn_with(&game.notes);
    assert!(pgn.contains("(1... c5 $142 $1) (1... e6 $145)"), "{pgn}");
}

#[test]
fn a_doubtful_mark_or_result_gets_a_warning() {
    for (file, moves, warning) in [
        ("1. d4 N f6 2. Nf3", "d4 f6 Nf3", "Write Nf6 if"),
        (
            "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. d3\n0-0",
            "e4 e5 Nf3 Nf6 Bc4 Bc5 d3 O-O",
            "read as castling",
        ),
        (
            "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 0 - 0",
            "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O",
            "read as castling",
        ),
        ("[Result \"½-0\"]\n\n1. e4", "e4", "cannot be read"),
        ("[Result \"0-1/2\"]\n\n1. e4", "e4", "cannot be read"),
        ("1. e4 e5 ½-0", "e4 e5", "½-0"),
        ("1. e4 e5 0-1/2", "e4 e5", "0-1/2"),
        ("[Result \"0-1\"]\n\n1. e4 1F-0F", "e4", "is given as 0-1"),
        ("1. e4 e5 0F-0F", "e4 e5", "Both sides forfeited"),
    ] {
        let game = only(file);
        assert_eq!(super::san(&game.record.line), moves);
        assert!(
            game.warnings.concat().contains(warning),
            "{file}: {:?}",
            game.warnings
        );
    }
    assert_eq!(only("1. d4 N e6 2. Nf3").warnings, [""; 0]);
}

#[test]
fn a_forfeits_sign_after_the_moves_is_the_result_if_there_is_no_other() {
    for (end, result) in [
        ("+--", "1-0"),
        ("--+", "0-1"),
        ("+:-", "1-0"),
        ("+-- *", "*"),
    ] {
        let game = only(format!("1. e4 e5 {end}"));
        assert_eq!(game.record.result.to_string(), result, "{end}");
    }
}

#[test]
fn games_without_tags_are_split_where_they_should_be() {
    super::check([
        ("{Intro}\n1. e4\n(; a comment on it\n1. d4) e5 *", "e4 e5"),
        ("0. e4 e5 1. d4\n\n0. d4 d5 1. c4", "e4 e5 d4 | d4 d5 c4"),
        ("1. P-K4 P-K4 D 2. N-KB3", "e4 e5 Nf3"),
        (
            "4k3/8/8/8/8/8/4P3/4K3 w - -\n4k3/8/8/8/8/8/3P4/4K3 w - -\n1. d4",
            " | d4",
        ),
    ]);
    let link = "https://lichess.org/analysis/atomic/4k3/8/8/8/8/8/4P3/4K3_w\n1. e4";
    assert!(super::outcome(link).contains("atomic"));
}

#[test]
fn a_latin_k_among_russian_letters_is_the_king_or_the_knight() {
    let read = |file: &str| match Reader::new(file.as_bytes(), Letters::Russian)
        .next()
        .unwrap()
    {
        Ok(game) => super::san(&game.record.line),
        Err(error) => error.to_string(),
    };
    assert_eq!(read("1. e4 e5 2. Kf3 Kc6 3. Сb5"), "e4 e5 Nf3 Nc6 Bb5");
    assert!(read("1. d4 d5 2. Kd2 e6").contains("Кd2 or Крd2"));
    assert_eq!(read("1. d4 Nf6 2. Kd2"), "d4 Nf6 Kd2");
}

#[test]
fn a_forfeit_is_known_by_its_words_in_the_tag_or_after_the_moves() {
    for (tag, end) in [
        ("1-0", "1F-0F"),
        ("1-0", "1-0 ff"),
        ("*", "1-0 (forfeit)"),
        ("1-0 (def)", "1-0"),
    ] {
        let record = only(format!("[Result \"{tag}\"]\n\n1. e4 {end}")).record;
        let found = (record.result.to_string(), record.tag("Termination"));
        assert_eq!(found, ("1-0".into(), Some("forfeit")), "{tag} {end}");
    }
}

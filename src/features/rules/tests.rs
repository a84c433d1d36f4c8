//! What the lessons say and show, checked against the rules core.

use super::*;
use crate::chess::Square::{self, *};
use crate::chess::notation::{self, Letters, Unplayable};
use crate::chess::{Bitboard, Color, Illegal, Line, MoveKind, Role, Verdict};
use crate::protocol::Span;

fn line(lesson: &Lesson) -> Line {
    lesson.diagram.line().unwrap()
}

fn dots(lesson: &Lesson) -> Bitboard {
    lesson.diagram.scene(&Preferences::default()).unwrap().dots
}

fn squares<const N: usize>(squares: [Square; N]) -> Bitboard {
    squares.into_iter().collect()
}

#[test]
fn green_is_legal_red_is_not_and_blue_is_an_attack_or_the_last_move() {
    for lesson in &COURSE {
        let (line, diagram, name) = (line(lesson), &lesson.diagram, lesson.name);
        let (board, legal) = (line.position().board(), line.position().legal_moves());
        let is_legal = |&arrow: &_| legal.iter().any(|legal| (legal.from, legal.to) == arrow);
        assert!(diagram.green.iter().all(is_legal), "{name}");
        assert!(!diagram.red.iter().any(is_legal), "{name}");
        for &(from, _) in diagram.red {
            let mover = board.piece_at(from).unwrap();
            assert_eq!(mover.color, line.position().turn(), "{name}");
        }
        let last = line.moves().last().map(|last| (last.from, last.to));
        for &(from, to) in diagram.blue.iter().filter(|&&arrow| Some(arrow) != last) {
            let attacker = board.piece_at(from).unwrap().color;
            assert!(board.attackers(to, attacker).contains(from), "{name}");
        }
    }
}

#[test]
fn each_piece_is_shown_with_the_moves_that_its_lesson_counts() {
    for (lesson, role, count) in [
        (basics::ROOK, Role::Rook, 11),
        (basics::BISHOP, Role::Bishop, 10),
        (basics::QUEEN, Role::Queen, 27),
        (basics::KING, Role::King, 8),
        (basics::KNIGHT, Role::Knight, 8),
    ] {
        assert_eq!(line(&lesson).position().board().role_at(D4), Some(role));
        assert_eq!(dots(&lesson).len(), count, "{}", lesson.name);
    }
    assert!(dots(&basics::ROOK).contains(D7) && dots(&basics::BISHOP).contains(G7));
    assert_eq!(dots(&basics::PAWN), squares([B3, B4, E5, D5]));
}

#[test]
fn the_ringed_corner_is_light_and_each_queen_is_on_her_colour() {
    let board = *line(&basics::SETUP).position().board();
    let &[corner, white, black] = basics::SETUP.diagram.rings else {
        panic!("the lesson names three rings");
    };
    assert!(corner.is_light() && white.is_light() && !black.is_light());
    assert_eq!(board.piece_at(white), Some(Role::Queen.of(Color::White)));
    assert_eq!(board.piece_at(black), Some(Role::Queen.of(Color::Black)));
}

#[test]
fn each_ending_is_what_its_lesson_calls_it() {
    for lesson in &COURSE {
        let verdict = match lesson.name {
            "checkmate" => Some(Verdict::Checkmate {
                winner: Color::White,
            }),
            "stalemate" => Some(Verdict::Stalemate),
            "draws" => Some(Verdict::InsufficientMaterial),
            _ => continue,
        };
        assert_eq!(line(lesson).verdict(), verdict);
    }
    let checks = (COURSE.iter()).filter(|each| line(each).position().is_check());
    assert!(checks.map(|lesson| lesson.name).eq(["check", "checkmate"]));
}

#[test]
fn the_refused_castling_is_refused_for_crossing_an_attacked_square() {
    let line = line(&special::CASTLING_LIMITS);
    let refusal = notation::read("O-O-O", &line, Letters::default());
    let Err(Unplayable::Illegal(Illegal::Castling { fault, .. })) = refusal else {
        panic!("{refusal:?}");
    };
    assert!(format!("{fault:?}").starts_with("ThroughCheck"));
    let board = line.position().board();
    assert!(board.attackers(C1, Color::Black).is_empty());
}

#[test]
fn every_move_that_a_lesson_says_to_type_does_what_it_says() {
    let mut kinds = Vec::new();
    for lesson in &COURSE {
        for span in Text::markup(lesson.text).spans() {
            if let Span::Command(command) = span
                && let Some(typed) = command.strip_prefix("move ")
            {
                let played = notation::read(typed, &line(lesson), Letters::default()).unwrap();
                assert!(lesson.diagram.green.contains(&(played.from, played.to)));
                kinds.push(played.kind);
            }
        }
    }
    let said = [
        MoveKind::Castle(H1),
        MoveKind::Castle(A1),
        MoveKind::EnPassant,
        MoveKind::Promotion(Role::Queen),
        MoveKind::Promotion(Role::Knight),
        MoveKind::Normal,
    ];
    assert_eq!(kinds, said);
}

#[test]
fn the_notation_lessons_spell_their_arrow_correctly() {
    for (lesson, written) in [
        (notations::ALGEBRAIC, "Nf3"),
        (notations::DESCRIPTIVE, "N-KB3"),
        (notations::DESCRIPTIVE, "Kt-KB3"),
    ] {
        let played = notation::read(written, &line(&lesson), Letters::default()).unwrap();
        assert!(lesson.text.contains(written));
        assert_eq!(lesson.diagram.green, [(played.from, played.to)]);
    }
}

#[test]
fn every_name_leads_to_its_own_lesson() {
    for (at, lesson) in COURSE.iter().enumerate() {
        let number = (at + 1).to_string();
        let names = [lesson.name, lesson.title, &number].into_iter();
        for name in names.chain(lesson.aliases.split(',')) {
            assert_eq!(topic::find(name), Some(at), "{name}");
        }
    }
}

#[test]
fn a_topic_is_found_however_it_is_typed() {
    for (typed, name) in [
        ("En Passant", "en passant"),
        ("en-passant?", "en passant"),
        ("EP", "en passant"),
        ("en pasant", "en passant"),
        ("on passant capture", "en passant"),
        ("the knight", "knight"),
        ("Horses", "knight"),
        ("knigt", "knight"),
        ("♞\u{fe0f}", "knight"),
        ("how does the bishop move?", "bishop"),
        ("set up", "setup"),
        ("pawns", "pawn"),
        ("pawn promotion", "promotion"),
        ("promo", "promotion"),
        ("check mate", "checkmate"),
        ("stale mate", "stalemate"),
        ("castle", "castling"),
        ("0-0", "castling"),
        ("what is casteling", "castling"),
        ("can I castle through check", "castling through check"),
        ("50-move rule", "draws"),
        ("notation", "algebraic"),
        ("discriptive", "descriptive"),
    ] {
        let found = topic::find(typed).map(|at| COURSE[at].name);
        assert_eq!(found, Some(name), "{typed}");
    }
    for typed in ["", "?", "0", "99", "poker", "sicilian defence"] {
        assert_eq!(topic::find(typed), None, "{typed}");
    }
}

#[test]
fn half_a_topic_is_completed() {
    let names = |typed| Vec::from_iter(topic::complete(typed).iter().map(|lesson| lesson.name));
    assert_eq!(names("").len(), COURSE.len());
    assert_eq!(names("hor"), ["knight"]);
    assert_eq!(names("Cast"), ["castling", "castling through check"]);
    assert_eq!(names("nota"), ["algebraic", "descriptive"]);
}

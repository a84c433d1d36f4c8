//! Scenes as values, and in words.

use super::*;
use crate::chess::testing::position;
use crate::chess::{Bitboard, ByColor, Role};
use crate::render::{Arrow, Coordinates, Theme, Tone};

fn overloaded() -> Scene {
    let arrow = |to| Arrow {
        from: Square::A1,
        to,
        tone: Tone::Bad,
    };
    Scene {
        theme: Theme::HighContrast,
        coordinates: Coordinates::Descriptive,
        last_move: Some((Square::A1, Square::H8)),
        check: Some(Square::A8),
        clocks: Some(ByColor::from_fn(|_| "∞".repeat(2000))),
        arrows: Square::ALL.map(arrow).into(),
        dots: Bitboard::FULL,
        marks: Bitboard::FULL,
        ..placed(&["KQRBNPPP/kqrbnppp"; 4].join("/"))
    }
}

#[test]
fn a_piece_given_as_odds_was_not_captured() {
    let odds = position("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1");
    let scene = play(odds, "e2e4");
    assert_eq!(scene.captured, ByColor::default());
    assert_eq!(Color::ALL.map(|color| scene.lead(color)), [None, Some(9)]);
}

#[test]
fn en_passant_is_a_capture_and_promotion_is_not() {
    let scene = opening("e2e4 a7a6 e4e5 d7d5 e5d6 a6a5 d6c7 a5a4 c7b8q a8b8");
    assert_eq!(scene.captured.white, [Role::Pawn, Role::Pawn, Role::Knight]);
    assert_eq!(scene.captured.black, [Role::Queen]);
    assert_eq!(scene.lead(Color::White), Some(4));
}

#[test]
fn a_scene_survives_storage() {
    for scene in [overloaded(), opening("e2e4 d7d5 e4d5")] {
        let json = serde_json::to_string(&scene).unwrap();
        assert_eq!(serde_json::from_str::<Scene>(&json).unwrap(), scene);
    }
}

#[test]
fn a_stored_scene_needs_only_the_board_and_two_colors() {
    let scene = opening("");
    let json =
        serde_json::json!({"board": scene.board, "turn": scene.turn, "orientation": scene.turn});
    assert_eq!(serde_json::from_value::<Scene>(json).unwrap(), scene);
}

#[test]
fn alt_text_gives_the_position_in_words() {
    let scene = play(position("4k3/p7/8/8/8/1P6/2P5/R3K2R w - - 0 1"), "h1h8");
    assert_eq!(
        scene.alt_text(),
        "Black to move. The king on e8 is in check. Last move: h1 to h8. \
         White: king e1; rooks a1, h8; pawns b3, c2. Black: king e8; pawn a7. \
         White leads by 11 in material."
    );
}

#[test]
fn alt_text_keeps_to_its_limit_and_still_names_every_piece() {
    let text = overloaded().alt_text();
    assert!(text.chars().count() <= 1024, "{text}");
    assert!(
        text.contains("pawns f1, f3, f5, f7, g1, g3, g5, g7, h1, h3, h5, h7."),
        "{text}"
    );
}

#[test]
fn the_text_board_is_seen_from_the_scenes_side() {
    let expected = "\
1  R  N  B  K  Q  B  N  R
2  P  P  P [.] P  P  P  P
3  .  .  .  .  .  .  .  .
4  .  .  . [P] .  .  .  .
5  .  .  .  .  .  .  .  .
6  .  .  .  .  .  .  .  .
7  p  p  p  p  p  p  p  p
8  r  n  b  k  q  b  n  r
   h  g  f  e  d  c  b  a";
    assert_eq!(opening("e2e4").text_board(), expected);
}

#[test]
fn a_diagram_has_no_side_to_move_and_no_lead() {
    let game = opening("e2e4 d7d5 e4d5");
    let diagram = Scene {
        diagram: true,
        ..game.clone()
    };
    for noise in ["to move", "leads"] {
        assert!(game.alt_text().contains(noise) && !diagram.alt_text().contains(noise));
    }
}

#[test]
fn the_text_board_can_have_descriptive_coordinates() {
    let text = Scene {
        coordinates: Coordinates::Descriptive,
        ..opening("e2e4")
    }
    .text_board();
    assert!(
        text.ends_with("1  r  n  b  k  q  b  n  r\n   KR KN KB K  Q  QB QN QR"),
        "{text}"
    );
}

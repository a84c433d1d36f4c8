//! The built-in search on positions whose answer is known.

use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::*;
use crate::chess::Variant;
use crate::chess::testing::{line, line_from};

fn nodes(nodes: u64) -> Budget {
    Budget {
        depth: u8::MAX,
        nodes,
        time: Duration::MAX,
    }
}

/// The score, and the first move of the best line.
fn solved(line: &Line) -> (Score, String) {
    let found = search(line, nodes(20_000), &[]);
    (found.score, line.position().uci(found.best[0]))
}

#[test]
fn mates_are_counted_in_moves_for_either_side() {
    let ladder = "7k/8/8/8/8/8/R7/1R4K1";
    let score = |moves| solved(&line_from(ladder, moves)).0;
    assert_eq!(score(""), Score::Mate(2));
    assert_eq!(score("a2a7"), Score::Mate(-1));
    assert_eq!(score("a2a7 h8g8"), Score::Mate(1));
}

#[test]
fn it_gives_up_the_queen_for_a_smothered_mate() {
    let line = line_from("5r1k/6pp/7N/3Q4/8/8/8/6K1", "");
    let found = search(&line, nodes(20_000), &[]);
    let expected = line.followed_by("d5g8 f8g8 h6f7").unwrap();
    assert_eq!(
        (found.score, &found.best[..]),
        (Score::Mate(2), expected.moves())
    );
}

#[test]
fn it_wins_material_and_declines_what_is_guarded() {
    assert_eq!(solved(&line_from("r3k3/p7/8/3N4/8/8/P7/4K3", "")).1, "d5c7");
    assert_ne!(solved(&line_from("4k3/8/4p3/3p4/8/8/8/3QK3", "")).1, "d1d5");
}

#[test]
fn it_promotes_to_a_rook_where_a_queen_would_stalemate() {
    assert_eq!(solved(&line_from("8/1P6/k7/8/1K6/8/8/8", "")).1, "b7b8r");
}

#[test]
fn it_mates_by_castling_in_chess960() {
    let fen = "4rkr1/4p1p1/8/8/8/8/8/6KR w H";
    let line = Line::new(Position::from_fen(fen, Variant::Chess960).unwrap().0);
    assert_eq!(solved(&line), (Score::Mate(1), "g1h1".into()));
}

#[test]
fn a_finished_game_has_a_score_and_no_line() {
    for (line, score) in [
        (line("f2f3 e7e5 g2g4 d8h4"), Score::Mate(0)),
        (line_from("7k/5Q2/8/8/8/8/8/K7 b", ""), Score::Centipawns(0)),
        (line_from("7k/8/8/8/8/8/8/KB6", ""), Score::Centipawns(0)),
    ] {
        let best = Vec::new();
        assert_eq!(search(&line, nodes(100), &[]), Evaluation { score, best });
    }
}

#[test]
fn the_loser_takes_a_third_repetition_but_a_second_is_no_draw() {
    let after = |moves| solved(&line_from("1n4k1/5ppp/8/8/8/8/Q4PPP/1N4K1", moves));
    let (once, twice) = ("b1c3 b8c6 c3b1", "b1c3 b8c6 c3b1 c6b8 b1c3 b8c6 c3b1");
    assert_eq!(after(twice), (Score::Centipawns(0), "c6b8".into()));
    assert!(matches!(after(once).0, Score::Centipawns(..-500)));
}

#[test]
fn the_fifty_move_rule_draws_unless_the_last_move_mates() {
    let score = |fen| solved(&line_from(fen, "")).0;
    assert_eq!(
        score("8/8/4k3/8/8/8/8/R3K3 w - - 98 90"),
        Score::Centipawns(0)
    );
    assert_eq!(score("4k3/8/4K3/8/8/8/8/R7 w - - 99 90"), Score::Mate(1));
}

#[test]
fn excluded_moves_are_not_tried() {
    let line = line("f2f3 e7e5 g2g4");
    let mate = search(&line, nodes(2_000), &[]).best[0];
    let second = search(&line, nodes(2_000), &[mate]);
    assert!(second.best[0] != mate && second.score != Score::Mate(1));
    let nothing = search(&line, nodes(2_000), &line.position().legal_moves());
    assert_eq!((nothing.score, nothing.best.len()), (Score::Mate(0), 0));
}

#[test]
fn either_budget_ends_a_search_with_no_end_of_captures() {
    let line = line_from("kn6/nn6/qqqqqq2/QQQQQQq1/qqqqqQ2/QQQQQ3/6NN/6NK", "");
    let no_time = Budget {
        time: Duration::ZERO,
        ..nodes(u64::MAX)
    };
    for budget in [nodes(0), nodes(3_000), no_time] {
        assert!(!search(&line, budget, &[]).best.is_empty());
    }
}

#[test]
fn a_small_search_ignores_the_clock() {
    let (line, budget) = (line("e2e4 c7c5 g1f3"), nodes(UNTIMED_NODES));
    let no_time = Budget {
        time: Duration::ZERO,
        ..budget
    };
    assert_eq!(search(&line, no_time, &[]), search(&line, budget, &[]));
}

#[test]
fn every_best_line_is_legal_throughout_random_games() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..3 {
        let mut game = Line::new(Position::chess960(rng.random()));
        while game.verdict().is_none() && game.moves().len() < 200 {
            let found = search(&game, nodes(rng.random_range(0..400)), &[]);
            assert!(!found.best.is_empty());
            let mut position = *game.position();
            for next in found.best {
                assert!(position.legal_moves().contains(&next), "{}", position.fen());
                position = position.after(next);
            }
            game.push(*game.position().legal_moves().choose(&mut rng).unwrap());
        }
    }
}

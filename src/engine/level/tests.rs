//! How the levels play. Their strength is measured by `benches/levels.rs`.

use std::collections::HashSet;

use super::*;
use crate::chess::testing::{line, line_from};
use crate::chess::{Color, Role, Verdict};

/// In how many of a hundred games the level's move passes `test`.
fn per_cent(line: &Line, level: u8, test: impl Fn(Move) -> bool) -> usize {
    let chosen = (0..100).map(|seed| choose(line, Level(level), seed).unwrap());
    chosen.filter(|&chosen| test(chosen)).count()
}

fn played_out(mut line: Line, white: u8, black: u8, seed: u64) -> Option<Verdict> {
    while line.verdict().is_none() && line.claim().is_none() {
        let level = Level(line.position().turn().pick(white, black));
        line.push(choose(&line, level, seed).unwrap());
    }
    line.verdict()
}

fn win_for(winner: Color) -> Option<Verdict> {
    Some(Verdict::Checkmate { winner })
}

#[test]
fn levels_run_from_one_to_eight() {
    let numbers = [-255, 0, 1, 8, 9, 257].map(|number| Level::new(number).map(Level::number));
    assert_eq!(numbers, [None, None, Some(1), Some(8), None, None]);
}

#[test]
fn the_seed_decides_the_opening() {
    let start = line("");
    let opening = |seed| choose(&start, Level(3), seed);
    assert_eq!(opening(7), opening(7));
    let seen: HashSet<_> = (0..40).filter_map(opening).collect();
    for usual in ["e2e4", "d2d4", "g1f3"] {
        assert!(seen.contains(&line(usual).moves()[0]), "{usual}");
    }
}

#[test]
fn only_the_first_level_ever_misses_a_mate_in_one() {
    let line = line("f2f3 e7e5 g2g4");
    let mates = |level| {
        per_cent(&line, level, |next| {
            line.position().after(next).is_checkmate()
        })
    };
    assert!((55..90).contains(&mates(1)));
    for level in 2..=8 {
        assert_eq!(mates(level), 100, "level {level}");
    }
}

#[test]
fn the_first_level_develops_and_takes_back() {
    let develops = |next: Move| matches!(next.role, Role::Pawn | Role::Knight | Role::Bishop);
    assert!(per_cent(&line("e2e4 e7e5"), 1, develops) >= 80);
    let traded = line("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6");
    assert!(per_cent(&traded, 1, |next| next.capture == Some(Role::Bishop)) >= 95);
}

#[test]
fn higher_levels_overlook_fewer_threats() {
    let queen_attacked = line("e2e4 d7d5 e4d5 d8d5 b1c3");
    let saved = |level| per_cent(&queen_attacked, level, |next| next.role == Role::Queen);
    let (first, third) = (saved(1), saved(3));
    assert!(
        (50..90).contains(&first) && third > first,
        "{first} and {third}"
    );
}

#[test]
fn even_the_first_level_mates_a_bare_king() {
    for fen in [
        "8/8/8/4k3/8/8/8/KQ6",
        "8/8/8/4k3/8/8/8/KR6",
        "8/8/8/4k3/8/8/8/KRR5",
    ] {
        assert_eq!(
            played_out(line_from(fen, ""), 1, 3, 0),
            win_for(Color::White),
            "{fen}"
        );
    }
}

#[test]
fn the_third_level_beats_the_first_with_either_colour() {
    assert_eq!(played_out(line(""), 3, 1, 0), win_for(Color::White));
    assert_eq!(played_out(line(""), 1, 3, 0), win_for(Color::Black));
}

#[test]
fn there_is_no_move_after_mate() {
    assert_eq!(choose(&line("f2f3 e7e5 g2g4 d8h4"), Level(1), 0), None);
}

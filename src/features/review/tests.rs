//! Judging moves from given evaluations, and the queue, which the console never lets build up.

use super::annotate;
use super::judgement::Judgement;
use super::measures::Grade;
use super::request::{MOST_EACH, MOST_IN_ALL};
use crate::chess::pgn::{self, Record};
use crate::chess::testing::{line, line_from};
use crate::chess::{Color, Line};
use crate::engine::Evaluation;
use crate::engine::Score::{self, Centipawns, Mate};
use crate::testing::Room;

/// Takes the engine's score and line for each position.
fn judge<'a>(game: &'a Line, engine_lines: &[(Score, &str)]) -> Judgement<'a> {
    let evaluation = |(ply, &(score, best)): (usize, &(Score, &str))| {
        let mut line = game.clone();
        line.truncate(ply);
        let best = line.followed_by(best).unwrap().moves()[ply..].to_vec();
        Evaluation { score, best }
    };
    let evaluations = engine_lines.iter().enumerate().map(evaluation);
    Judgement::new(game, 0, evaluations.collect())
}

fn marks(judgement: &Judgement) -> Vec<(usize, Grade)> {
    let marked_moves = judgement.marked_moves();
    Vec::from_iter(marked_moves.map(|marked| (marked.judged.after.ply, marked.grade)))
}

fn movetext(judgement: &Judgement) -> String {
    let record = Record {
        tags: Vec::new(),
        line: judgement.line.clone(),
        result: pgn::Score::Unfinished,
    };
    let written = annotate::pgn(record, judgement, "an engine");
    let words = written.split_once("\n\n").unwrap().1.split_whitespace();
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn fools_mate_is_marked_and_annotated() {
    let game = line("f2f3 e7e5 g2g4 d8h4");
    let engine_lines = [
        (Centipawns(30), "e2e4 e7e5"),
        (Centipawns(60), "e7e5"),
        (Centipawns(-70), "b1c3"),
        (Mate(1), "d8h4"),
        (Mate(0), ""),
    ];
    let judgement = judge(&game, &engine_lines);
    assert_eq!(
        movetext(&judgement),
        "1. f3 $6 { [%eval -0.60] Inaccuracy. e4 was better. } (1. e4 e5) \
         1... e5 { [%eval -0.70] } \
         2. g4 $4 { [%eval #-1] Blunder. Nc3 was better. } (2. Nc3) 2... Qh4# 0-1"
    );
    let accuracy = Color::ALL.map(|side| judgement.accuracy(side).unwrap().round());
    assert_eq!(accuracy, [31.0, 100.0]);
}

#[test]
fn nothing_is_said_of_a_guarded_position_and_no_line_goes_on_from_it() {
    let game = line("f2f3 e7e5 g2g4 d8h4");
    let engine_lines = [
        (Centipawns(300), "e2e4 e7e5"),
        (Centipawns(60), "e7e5"),
        (Centipawns(-70), "b1c3"),
        (Mate(1), "d8h4"),
        (Mate(0), ""),
    ];
    let mut judgement = judge(&game, &engine_lines);
    let guarded = [*line("e2e4").position(), *game.up_to(2).position()];
    judgement.leave_out(|it| Ok(guarded.contains(it))).unwrap();
    assert_eq!(
        movetext(&judgement),
        "1. f3 $4 { [%eval -0.60] Blunder. e4 was better. } (1. e4) 1... e5 2. g4 Qh4# 0-1"
    );
}

#[test]
fn the_engines_own_choice_is_never_marked() {
    let game = line("e2e4");
    let judgement = judge(&game, &[(Centipawns(0), "e2e4"), (Mate(9), "e7e5")]);
    assert_eq!(marks(&judgement), []);
    assert_eq!(
        judgement.accuracy(Color::White).map(f64::round),
        Some(100.0)
    );
    assert_eq!(judgement.accuracy(Color::Black), None);
}

#[test]
fn a_move_is_blamed_for_no_more_than_the_engines_own_continuation_confirms() {
    let game = line("e2e4 e7e5 g1f3");
    // 1. e4 seems to lose three pawns, and both sides then do as the engine would.
    let marks_if_black_ends_with = |lead| {
        let engine_lines = [
            (Centipawns(0), "d2d4"),
            (Centipawns(300), "e7e5"),
            (Centipawns(-300), "g1f3"),
            (Centipawns(lead), "b8c6"),
        ];
        marks(&judge(&game, &engine_lines))
    };
    assert_eq!(marks_if_black_ends_with(300), [(1, Grade::Blunder)]);
    assert_eq!(marks_if_black_ends_with(150), [(1, Grade::Mistake)]);
    assert_eq!(marks_if_black_ends_with(-200), []);
}

#[test]
fn hindsight_adds_no_blame_and_a_mistake_in_reply_takes_none_away() {
    let game = line("e2e4 e7e5");
    let marks_given = |first, reply, last| {
        let engine_lines = [
            (Centipawns(0), "d2d4"),
            (Centipawns(first), reply),
            (Centipawns(last), "g1f3"),
        ];
        marks(&judge(&game, &engine_lines))
    };
    assert_eq!(marks_given(0, "e7e5", -900), []);
    let both = [(1, Grade::Blunder), (2, Grade::Blunder)];
    assert_eq!(marks_given(300, "c7c5", 0), both);
}

#[test]
fn a_mate_that_the_engine_had_not_chosen_costs_nothing() {
    let game = line_from("6k1/8/6K1/8/8/8/8/RR6 w - - 0 1", "a1a8");
    assert_eq!(
        marks(&judge(&game, &[(Mate(1), "b1b8"), (Mate(0), "")])),
        []
    );
}

#[test]
fn stalemating_in_place_of_mating_is_a_blunder() {
    let game = line_from("7k/8/5K2/8/8/8/8/6Q1 w - - 0 60", "g1g6");
    let judgement = judge(&game, &[(Mate(1), "g1g7"), (Centipawns(0), "")]);
    assert_eq!(marks(&judgement), [(1, Grade::Blunder)]);
}

#[test]
fn black_may_move_first() {
    let game = line_from("r3k3/8/8/8/8/8/8/R3K3 b - - 0 9", "e8e7");
    let judgement = judge(
        &game,
        &[(Centipawns(600), "a8a1"), (Centipawns(650), "a1a8")],
    );
    assert_eq!(judgement.count(Color::Black, Grade::Blunder), 1);
    assert_eq!(
        movetext(&judgement),
        "9... Ke7 $4 { [%eval 6.50] Blunder. Rxa1+ was better. } (9... Rxa1+) *"
    );
}

#[test]
fn the_turning_points_are_the_three_costliest_in_order_of_play() {
    let game = line("e2e4 e7e5 d2d4 d7d5 c2c4");
    let scores = [0, 200, 300, -180, 700, 900].map(Centipawns);
    let engine_lines: Vec<_> = (scores.into_iter())
        .zip(["a2a3", "a7a6"].into_iter().cycle())
        .collect();
    let judgement = judge(&game, &engine_lines);
    let plies = (judgement.turning_points().into_iter()).map(|marked| marked.judged.after.ply);
    assert_eq!(Vec::from_iter(plies), [2, 4, 5]);
}

/// Has `name` import a game and ask for its review, and gives the answer.
fn ask(room: &Room, name: &str) -> String {
    room.say(name, "import 1. d4 d5");
    room.text(name, "review")
}

#[test]
fn one_person_may_wait_for_only_a_few_reviews() {
    let room = Room::new();
    (0..MOST_EACH).for_each(|_| assert_eq!(ask(&room, "cy"), ""));
    assert!(ask(&room, "cy").starts_with("You are waiting for 3 reviews"));
    assert_eq!(ask(&room, "di"), "");
}

#[test]
fn a_full_queue_takes_no_new_game_and_asking_twice_adds_nothing() {
    let room = Room::new();
    for number in 0..MOST_IN_ALL {
        let name = format!("fan{number}");
        assert_eq!(ask(&room, &name), "");
        assert!(room.text(&name, "review").contains("already reviewing"));
    }
    assert!(ask(&room, "cy").starts_with("I am reviewing 20 games"));
}

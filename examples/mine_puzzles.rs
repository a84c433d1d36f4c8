//! Mines the starter puzzles from games that the computer's weaker levels play against each other.
//!
//! `cargo run --release --no-default-features --example mine_puzzles > assets/puzzles.csv`

// The engine is no part of the library's public surface, so its source is compiled in.
#[allow(dead_code, unused_imports, reason = "the miner needs little of it")]
#[path = "../src"]
mod source {
    pub mod chess;
    pub mod decode;
    pub mod engine;
}

use std::collections::HashMap;
use std::time::Duration;

use chess::{Color, Line, Move, Position, Role};
use engine::{Budget, Level, Score};
use sha2::{Digest, Sha256};
use source::{chess, decode, engine};

/// Nodes for a first search of a candidate, and for the search that confirms it.
const QUICK_NODES: u64 = 3_000;
const FULL_NODES: u64 = 40_000;
/// Weak enough to allow tactics, and strong enough to keep the game close.
const LEVEL: i64 = 4;
const MOST_GAMES: u64 = 400;
/// How many mistakes are tried in one position.
const MOST_MISTAKES: usize = 4;

/// In centipawns, the least that a solution's move must give and the most that any other may.
const WINNING: i32 = 220;
const NOT_WINNING: i32 = 60;
/// The most that another move may give when the solution mates.
const NOT_MATING: i32 = 300;

/// Whether it ends in mate, and in how many of the solver's moves.
type Kind = (bool, usize);

/// How many of each kind are wanted, and the rating of a plain one.
const KINDS: [(Kind, usize, i32); 7] = [
    ((true, 1), 22, 750),
    ((true, 2), 36, 1150),
    ((true, 3), 28, 1550),
    ((false, 1), 16, 700),
    ((false, 2), 50, 1150),
    ((false, 3), 40, 1500),
    ((false, 4), 14, 1800),
];

fn main() {
    let mut wanted: HashMap<Kind, usize> = KINDS.map(|(kind, count, _)| (kind, count)).into();
    println!("PuzzleId,FEN,Moves,Rating,RatingDeviation,Themes");
    for seed in 0..MOST_GAMES {
        let game = play(seed);
        let (mut ply, mut keys) = (16, Vec::new());
        while let Some((&before, _)) = game.steps().nth(ply) {
            // A chance that was missed tends to stay on the board, and should be used only once.
            let is_wanted = |puzzle: &Line| {
                wanted.get(&kind(puzzle)).is_some_and(|&left| left > 0)
                    && !keys.contains(&puzzle.moves()[1].to)
            };
            let puzzle = mistakes(before).take(MOST_MISTAKES).find_map(|start| {
                solve(start.clone(), QUICK_NODES).filter(is_wanted)?;
                solve(start, FULL_NODES).filter(is_wanted)
            });
            ply += 1;
            if let Some(puzzle) = puzzle {
                println!("{}", row(&puzzle));
                wanted.entry(kind(&puzzle)).and_modify(|left| *left -= 1);
                keys.push(puzzle.moves()[1].to);
                ply += 6;
            }
        }
        let left: usize = wanted.values().sum();
        eprint!("\rgame {seed}: {left} puzzles to find ");
        if left == 0 {
            break;
        }
    }
    eprintln!();
}

/// A game, up to where one side is too far ahead for a puzzle to look like a contest.
fn play(seed: u64) -> Line {
    let mut game = Line::new(Position::start());
    let level = Level::new(LEVEL).expect("it is a level");
    let mut lopsided = 0;
    while game.verdict().is_none() && game.moves().len() < 110 && lopsided < 4 {
        game.push(engine::choose(&game, level, seed).expect("the game goes on"));
        let is_lopsided = lead(game.position(), Color::White).abs() > 5;
        lopsided = if is_lopsided { lopsided + 1 } else { 0 };
    }
    game
}

/// The moves from `before` that seem to allow a tactic, leaving out those that merely put a man
/// where it can be taken.
fn mistakes(before: Position) -> impl Iterator<Item = Line> {
    let solver = !before.turn();
    before.legal_moves().into_iter().filter_map(move |mistake| {
        let after = before.after(mistake);
        let target = lead(&before, solver).max(lead(&after, solver)) + 2;
        let wins = |moves, first: &Move| forces(&after, *first, moves, target);
        let legal = after.legal_moves();
        let is_gift = (legal.iter()).any(|first| first.to == mistake.to && wins(1, first));
        let is_tactic = || (1..=3).any(|moves| legal.iter().any(|first| wins(moves, first)));
        (!is_gift && is_tactic()).then(|| {
            let mut line = Line::new(before);
            line.push(mistake);
            line
        })
    })
}

/// Whether `first` seems to force mate, or a lead of `target`, in `moves` moves. It only counts
/// material, which makes it rough but much cheaper than a search.
fn forces(position: &Position, first: Move, moves: usize, target: i32) -> bool {
    let (solver, after) = (position.turn(), position.after(first));
    if moves == 1 {
        let gains = || {
            let is_defended = after.board().attackers(first.to, !solver).any();
            let risk = i32::from(is_defended) * i32::from(first.role.points());
            lead(&after, solver) - risk >= target
        };
        return first.capture.is_some() && gains() || after.is_checkmate();
    }
    if moves > 2 && !after.is_check() {
        return false;
    }
    after.legal_moves().iter().all(|&reply| {
        let next = after.after(reply);
        (next.legal_moves().iter()).any(|&own| forces(&next, own, moves - 1, target))
    })
}

/// Follows the opponent's move in `line` to mate or to a gain of material, if at each step just one
/// move wins. The last step may have several mates, since any of them is accepted.
fn solve(mut line: Line, nodes: u64) -> Option<Line> {
    let budget = Budget {
        depth: 64,
        nodes,
        time: Duration::MAX,
    };
    let solver = line.position().turn();
    // Taking back what was just taken is no gain.
    let baseline = lead(line.start(), solver).max(lead(line.position(), solver));
    if line.verdict().is_some() || baseline > 3 || line.position().legal_moves().len() < 4 {
        return None;
    }
    for _ in 0..4 {
        let found = engine::search(&line, budget, &[]);
        let (best, reply) = (*found.best.first()?, found.best.get(1).copied());
        let limit = match found.score {
            Score::Mate(1) => {
                line.push(best);
                return Some(line);
            }
            Score::Mate(2..=3) => NOT_MATING,
            Score::Centipawns(WINNING..) => NOT_WINNING,
            _ => return None,
        };
        match engine::search(&line, budget, &[best]).score {
            Score::Mate(1..) => return None,
            Score::Centipawns(second) if second > limit => return None,
            _ => line.push(best),
        }
        let reply = reply?;
        let kept = lead(&line.position().after(reply), solver);
        if limit == NOT_WINNING && best.capture.is_some() && kept >= (baseline + 2).max(1) {
            return Some(line);
        }
        line.push(reply);
    }
    None
}

/// By how many pawns' worth `color` is ahead.
fn lead(position: &Position, color: Color) -> i32 {
    let count = |role: Role, color| position.board().by_piece(role.of(color)).len() as i32;
    let edge = |role| (count(role, color) - count(role, !color)) * i32::from(role.points());
    Role::ALL.into_iter().map(edge).sum()
}

fn kind(puzzle: &Line) -> Kind {
    (puzzle.position().is_checkmate(), puzzle.moves().len() / 2)
}

/// The puzzle as a line of the file. Its rating is a guess from what people find hard to see.
fn row(puzzle: &Line) -> String {
    let steps: Vec<(&Position, Move)> = puzzle.steps().collect();
    let ((posed, first), (mates, length)) = (steps[1], kind(puzzle));
    let solver = posed.turn();
    let own = || steps.iter().skip(1).step_by(2);
    let is_quiet = own().any(|(at, own)| own.capture.is_none() && !at.after(*own).is_check());
    let sacrifices = own().any(|(at, _)| lead(at, solver) <= lead(posed, solver) - 2);
    let retreats = first.to.rank().relative_to(solver) < first.from.rank().relative_to(solver);

    let plain = KINDS.iter().find(|(known, ..)| *known == (mates, length));
    let rating = plain.map_or(0, |&(.., rating)| rating)
        + 250 * i32::from(is_quiet)
        + 300 * i32::from(sacrifices)
        + 100 * i32::from(retreats)
        + 10 * (posed.legal_moves().len() as i32 - 35);

    let goal = match mates {
        true => format!("mateIn{length}"),
        false => "winningMaterial".into(),
    };
    let themes = [
        Some(goal.as_str()),
        is_quiet.then_some("quietMove"),
        sacrifices.then_some("sacrifice"),
    ];
    let themes: Vec<_> = themes.into_iter().flatten().collect();
    let moves: Vec<_> = steps.iter().map(|(at, played)| at.uci(*played)).collect();
    let (fen, moves, themes) = (puzzle.start().fen(), moves.join(" "), themes.join(" "));
    // The id is a hash of the puzzle, so that a later set cannot give an old id to a new puzzle.
    let hash = format!("{:x}", Sha256::digest(format!("{fen} {moves}")));
    format!("rk-{},{fen},{moves},{rating},150,{themes}", &hash[..5])
}

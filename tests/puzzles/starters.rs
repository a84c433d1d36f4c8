//! The starter set, checked by the rules and by an engine that had no part in finding it.

use std::collections::{BTreeSet, HashSet};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use rookery::chess::{Line, Move, Position};

use super::{STARTERS, read};

fn starters() -> impl Iterator<Item = (&'static str, Line)> {
    STARTERS.lines().skip(1).map(read)
}

/// Whether `played` mates within `moves` of its side's moves, whatever the defence.
fn forces_mate(position: &Position, played: Move, moves: usize) -> bool {
    let after = position.after(played);
    let is_mated = |&reply: &Move| {
        let next = after.after(reply);
        (next.legal_moves().iter()).any(|&own| forces_mate(&next, own, moves - 1))
    };
    after.is_checkmate()
        || moves > 1 && {
            let replies = after.legal_moves();
            !replies.is_empty() && replies.iter().all(is_mated)
        }
}

#[test]
fn the_set_is_large_and_varied() {
    let ids: BTreeSet<_> = starters().map(|(id, _)| id).collect();
    let starts: HashSet<_> = starters().map(|(_, line)| *line.start().board()).collect();
    assert!(ids.len() >= 120);
    assert_eq!([ids.len(), starts.len()], [starters().count(); 2]);
    for kind in [(true, 2), (true, 4), (true, 6), (false, 2), (false, 4)] {
        let is_one = |line: &Line| (line.position().is_checkmate(), line.moves().len()) == kind;
        let count = starters().filter(|(_, line)| is_one(line)).count();
        assert!(count >= 5, "{kind:?}: {count}");
    }
}

#[test]
fn each_mate_is_forced_and_by_one_move_only() {
    for (id, line) in starters().filter(|(_, line)| line.position().is_checkmate()) {
        let own = line.steps().skip(1).step_by(2);
        for (left, (position, played)) in (1..).zip(own.rev()).skip(1) {
            assert!(forces_mate(position, played, left), "{id}");
            // Trying every other move three deep is left to Stockfish.
            let mut others = position.legal_moves().to_vec();
            others.retain(|&other| other != played && forces_mate(position, other, 2));
            assert!(others.is_empty(), "{id}: {others:?}");
        }
    }
}

/// A mate, on the scale of centipawns.
const MATE: i32 = 10_000;

struct Stockfish(Child, BufReader<ChildStdout>);

impl Stockfish {
    fn start() -> Self {
        let spawn = |path| {
            let mut command = Command::new(path);
            (command.stdin(Stdio::piped()).stdout(Stdio::piped())).spawn()
        };
        let child = spawn("stockfish").or_else(|_| spawn("/usr/games/stockfish"));
        let mut child = child.expect("Stockfish should be installed");
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    /// Its two best moves, each with its score.
    fn best_two(&mut self, position: &Position) -> [(String, i32); 2] {
        let (mut input, fen) = (self.0.stdin.as_ref().unwrap(), position.fen());
        // Starting afresh keeps one puzzle's verdict from depending on those before it.
        writeln!(input, "ucinewgame\nsetoption name MultiPV value 2").unwrap();
        writeln!(input, "position fen {fen}\ngo depth 14 nodes 60000").unwrap();
        let mut best = <[(String, i32); 2]>::default();
        for line in (&mut self.1).lines().map(Result::unwrap) {
            let after = |key| line.split(' ').skip_while(|&word| word != key).nth(1);
            let number = |key| after(key).map(|word| word.parse::<i32>().unwrap());
            if line.starts_with("bestmove") {
                return best;
            }
            if let (Some(rank), Some(first)) = (number("multipv"), after("pv")) {
                let score = number("cp").or(number("mate").map(|moves| moves.signum() * MATE));
                best[rank as usize - 1] = (first.into(), score.unwrap());
            }
        }
        panic!("Stockfish stopped");
    }
}

impl Drop for Stockfish {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_finds_one_winning_move_at_every_step() {
    let (mut stockfish, mut doubtful) = (Stockfish::start(), Vec::new());
    for (id, line) in starters() {
        for (position, played) in line.steps().skip(1).step_by(2) {
            if position.after(played).is_checkmate() {
                continue;
            }
            let [best, second] = stockfish.best_two(position);
            let is_only_win = match line.position().is_checkmate() {
                true => best.1 == MATE && second.1 < MATE,
                false => best.1 >= 200 && second.1 <= 200 && best.1 - second.1 >= 200,
            };
            if best.0 != position.uci(played) || !is_only_win {
                doubtful.push((id, best, second));
            }
        }
    }
    assert_eq!(doubtful, []);
}

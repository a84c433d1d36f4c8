//! Adds tactical themes to the puzzles that `mine_puzzles` prints, and prints them again.

use std::io::stdin;

use rookery::chess::{Line, Move, Position, Role, Square, Variant};

/// One of the solver's moves, and what followed it.
struct Step<'a> {
    before: &'a Position,
    played: Move,
    /// The solver's next move.
    next: Option<Move>,
}

/// A theme, and whether a step shows it.
type Motif = (&'static str, fn(&Step) -> bool);

const MOTIFS: [Motif; 5] = [
    ("fork", forks),
    ("pin", uses_pin),
    ("skewer", skewers),
    ("discoveredAttack", discovers),
    ("backRankMate", mates_on_back_rank),
];

fn main() -> anyhow::Result<()> {
    for (index, row) in stdin().lines().enumerate() {
        let row = row?;
        let fields = Vec::from_iter(row.split(','));
        if index == 0 {
            println!("{row}");
            continue;
        }
        let start = Position::from_fen(fields[1], Variant::Standard)?.0;
        let line = Line::new(start).followed_by(fields[2]);
        let line = line.ok_or_else(|| anyhow::anyhow!("{} has an illegal move", fields[0]))?;
        println!("{row} {}", themes(&line).join(" "));
    }
    Ok(())
}

fn themes(line: &Line) -> Vec<&'static str> {
    let own = line.steps().enumerate().skip(1).step_by(2);
    let steps = Vec::from_iter(own.map(|(ply, (before, played))| Step {
        before,
        played,
        next: line.moves().get(ply + 2).copied(),
    }));
    let board = line.start().board();
    let pieces = board.occupied().len() - board.by_role(Role::Pawn).len() - 2;
    let shown = MOTIFS.iter().filter(|(_, shows)| steps.iter().any(shows));
    (shown.map(|&(name, _)| name))
        .chain(line.position().is_checkmate().then_some("mate"))
        .chain([if pieces <= 6 { "endgame" } else { "middlegame" }])
        .collect()
}

fn worth(position: &Position, square: Square) -> u8 {
    (position.board().role_at(square)).map_or(0, |role| [1, 3, 3, 5, 9, 100][role as usize])
}

/// Whether `middle` lies on a straight line between the other two.
fn is_between(from: Square, middle: Square, to: Square) -> bool {
    let step = |a: Square, b: Square| {
        let (files, ranks) = (
            b.file() as i8 - a.file() as i8,
            b.rank() as i8 - a.rank() as i8,
        );
        (files == 0 || ranks == 0 || files.abs() == ranks.abs())
            .then(|| (files.signum(), ranks.signum()))
    };
    step(from, middle).is_some() && step(from, middle) == step(middle, to)
}

impl Step<'_> {
    fn after(&self) -> Position {
        self.before.after(self.played)
    }

    /// The opponent's men that the one on `from` attacks after the move.
    fn targets(&self, from: Square) -> Vec<Square> {
        let (board, us) = (*self.after().board(), self.before.turn());
        let theirs = board.by_color(!us).into_iter();
        theirs
            .filter(|&it| board.attackers(it, us).contains(from))
            .collect()
    }

    /// Where the man that moved captures next.
    fn wins(&self) -> Option<Square> {
        let next = self
            .next
            .filter(|it| it.from == self.played.to && it.capture.is_some());
        next.map(|it| it.to)
    }
}

/// It attacks two pieces, and then takes one of them.
fn forks(step: &Step) -> bool {
    let mut targets = step.targets(step.played.to);
    targets.retain(|&it| worth(&step.after(), it) >= 3);
    targets.len() > 1 && step.wins().is_some_and(|won| targets.contains(&won))
}

/// It attacks a piece, which steps aside from a lesser one.
fn skewers(step: &Step) -> bool {
    let (from, after) = (step.played.to, step.after());
    step.wins().is_some_and(|won| {
        let shields = |&front: &Square| {
            is_between(from, front, won) && worth(&after, front) > worth(&after, won)
        };
        worth(&after, won) >= 3 && step.targets(from).iter().any(shields)
    })
}

/// It opens a line onto the king, or onto the man that is taken next.
fn discovers(step: &Step) -> bool {
    let opens = |from, to| from != step.played.to && is_between(from, step.played.from, to);
    let (after, king) = (step.after(), step.before.king(!step.before.turn()));
    let takes = |it: Move| {
        it.capture.is_some() && opens(it.from, it.to) && step.targets(it.from).contains(&it.to)
    };
    after.checkers().into_iter().any(|from| opens(from, king)) || step.next.is_some_and(takes)
}

/// A pinned man cannot take the one that moved, or is itself taken next.
fn uses_pin(step: &Step) -> bool {
    let (after, to) = (step.after(), step.played.to);
    let (board, them) = (after.board(), after.turn());
    let is_pinned = |square: Square, behind: Square| {
        let own_line = |from: Square| {
            let is_diagonal = from.file() != square.file() && from.rank() != square.rank();
            let slider = if is_diagonal {
                Role::Bishop
            } else {
                Role::Rook
            };
            [Some(slider), Some(Role::Queen)].contains(&board.role_at(from))
        };
        let is_clear = !board
            .occupied()
            .into_iter()
            .any(|it| is_between(square, it, behind));
        let mut attackers = board.attackers(square, !them).into_iter();
        is_clear && attackers.any(|from| own_line(from) && is_between(from, square, behind))
    };
    let may_take = |from| {
        after
            .legal_moves()
            .iter()
            .any(|it| (it.from, it.to) == (from, to))
    };
    let king = after.king(them);
    let mut defenders = board.attackers(to, them).into_iter();
    let queens = board.by_piece(Role::Queen.of(them)).into_iter();
    let victim = step.next.filter(|it| it.capture.is_some()).map(|it| it.to);
    let victim = victim.filter(|&it| board.by_color(them).contains(it) && worth(&after, it) >= 3);
    defenders.any(|it| it != king && is_pinned(it, king) && !may_take(it))
        || victim.is_some_and(|it| {
            queens
                .chain([king])
                .any(|behind| it != behind && is_pinned(it, behind))
        })
}

/// It mates along the back rank a king whose own men stand in front of it.
fn mates_on_back_rank(step: &Step) -> bool {
    let after = step.after();
    let (king, them) = (after.king(after.turn()), after.turn());
    let (home, second) = them.pick((0, 1), (7, 6));
    let in_front = |it: &Square| {
        it.rank() as u8 == second && (it.file() as u8).abs_diff(king.file() as u8) <= 1
    };
    after.is_checkmate()
        && king.rank() as u8 == home
        && after
            .checkers()
            .into_iter()
            .any(|it| it.rank() == king.rank())
        && after
            .board()
            .by_color(them)
            .into_iter()
            .filter(in_front)
            .count()
            >= 2
}

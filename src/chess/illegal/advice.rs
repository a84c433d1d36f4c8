//! What to play instead of an illegal move: the legal moves nearest to it.

use super::phrases::{list, man, squares};
use super::{Illegal, StepFault};
use crate::chess::notation::{Letters, Notation, examples, write};
use crate::chess::{Bitboard, Line, Move, Role, Square};

// Longer lists are no help in a sentence.
const MOST_MOVES: usize = 4;
const MOST_SQUARES: usize = 8;

pub(super) struct Adviser<'a> {
    line: &'a Line,
    notation: Notation,
    letters: Letters,
}

impl<'a> Adviser<'a> {
    pub fn new(line: &'a Line, notation: Notation, letters: Letters) -> Self {
        Self {
            line,
            notation,
            letters,
        }
    }

    /// A clause on what to do next, unless there is no legal move.
    pub fn advice(&self, illegal: &Illegal) -> Option<String> {
        (self.same_aim(illegal))
            .or_else(|| self.out_of_check())
            .or_else(|| self.same_man(illegal.man()?))
            .or_else(|| self.anything())
    }

    /// A legal move that does what the illegal one was meant to.
    fn same_aim(&self, illegal: &Illegal) -> Option<String> {
        let position = self.line.position();
        match *illegal {
            Illegal::Step { from, to, fault } => {
                let corrected =
                    self.legal(|m| (m.from, m.to) == (from, to) && m.castling().is_none());
                match (corrected.is_empty(), fault) {
                    (true, _) => self.another_man(to, position.board().role_at(from)),
                    (false, StepFault::PromotionTo(_)) => {
                        Some(format!("choose {}", self.listed(&corrected)))
                    }
                    (false, _) => Some(format!(
                        "to move it there, play {}",
                        self.listed(&corrected)
                    )),
                }
            }
            Illegal::OutOfReach { targets, .. } if !targets.several() => {
                self.another_man(targets.first()?, None)
            }
            Illegal::Castling { .. } => {
                let other = *self.legal(|m| m.castling().is_some()).first()?;
                Some(format!(
                    "you can castle on the other side: {}",
                    self.quoted(other)
                ))
            }
            _ => None,
        }
    }

    fn another_man(&self, to: Square, role: Option<Role>) -> Option<String> {
        let fits = |m: Move| {
            m.to == to && m.castling().is_none() && role.is_none_or(|role| role == m.role)
        };
        let other = *self.legal(fits).first()?;
        let who = match role {
            Some(_) => format!("the one on {}", other.from),
            None => man(self.line.position(), other.from),
        };
        Some(format!("{who} can go there: {}", self.quoted(other)))
    }

    fn out_of_check(&self) -> Option<String> {
        let ways = self.legal(|_| true);
        (self.line.position().is_check() && !ways.is_empty())
            .then(|| format!("get out of check with {}", self.listed(&ways)))
    }

    fn same_man(&self, from: Square) -> Option<String> {
        let who = match self.line.position().board().role_at(from)? {
            Role::King => "your king".to_owned(),
            role => format!("that {role}"),
        };
        // Listing castling's square would contradict "a king moves one square at a time".
        let castles = self.legal(|m| m.from == from && m.castling().is_some());
        if !castles.is_empty() {
            return Some(format!("to castle, play {}", self.listed(&castles)));
        }
        let moves = self.legal(|m| m.from == from);
        let targets: Bitboard = moves.iter().map(|m| m.to).collect();
        Some(match moves[..] {
            [] => format!("{who} has no move now, so {}", self.anything()?),
            [only] => format!("{who}'s only move is {}", self.quoted(only)),
            [first, ..] if targets.len() <= MOST_SQUARES => {
                format!(
                    "{who} can go to {}, as in {}",
                    squares(targets, "or"),
                    self.quoted(first)
                )
            }
            [first, ..] => format!("{who} has other moves, such as {}", self.quoted(first)),
        })
    }

    fn anything(&self) -> Option<String> {
        let examples = examples(self.line, self.notation, self.letters);
        let quoted = examples.iter().map(|text| format!("`{text}`"));
        (!examples.is_empty()).then(|| format!("try another move, such as {}", list(quoted, "or")))
    }

    fn legal(&self, test: impl Fn(Move) -> bool) -> Vec<Move> {
        let moves = self.line.position().legal_moves();
        moves.into_iter().filter(|&m| test(m)).collect()
    }

    fn listed(&self, moves: &[Move]) -> String {
        let shown = list(moves.iter().take(MOST_MOVES).map(|&m| self.quoted(m)), "or");
        if moves.len() > MOST_MOVES {
            format!("a move such as {shown}")
        } else {
            shown
        }
    }

    fn quoted(&self, played: Move) -> String {
        format!(
            "`{}`",
            write(self.line, played, self.notation, self.letters)
        )
    }
}

impl Illegal {
    /// The square of the one man that the mover wanted to move, if that is clear.
    fn man(&self) -> Option<Square> {
        match *self {
            Self::Step { from: square, .. } | Self::WrongMan { square, .. } => Some(square),
            Self::OutOfReach { men, .. } if !men.several() => men.first(),
            _ => None,
        }
    }
}

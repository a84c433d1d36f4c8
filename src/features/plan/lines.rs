//! A plan's lines as a value: how they merge, clash and follow the game.

use crate::chess::{Line, Move};

pub const MOST_LINES: usize = 30;
pub const MOST_PLIES: usize = 30;

/// Series of moves from one position. None is the beginning of another.
#[derive(Debug, Default)]
pub struct Lines(Vec<Vec<Move>>);

impl Lines {
    pub fn iter(&self) -> impl Iterator<Item = &[Move]> {
        self.0.iter().map(Vec::as_slice)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds `new`, in the place of any line that it extends. False if it was there already.
    pub fn insert(&mut self, new: Vec<Move>) -> bool {
        if self.iter().any(|known| known.starts_with(&new)) {
            return false;
        }
        match self.0.iter_mut().find(|known| new.starts_with(known)) {
            Some(shorter) => *shorter = new,
            None => self.0.push(new),
        }
        true
    }

    /// Takes out the line with this number, counting from 1.
    pub fn remove(&mut self, number: usize) -> Option<Vec<Move>> {
        let index = number.checked_sub(1)?;
        (index < self.len()).then(|| self.0.remove(index))
    }

    /// A line with another reply than `new` has to the same moves, and the index of that reply.
    /// With `own_first` the planner is to move, and may keep lines for several first moves.
    pub fn clash(&self, new: &[Move], own_first: bool) -> Option<(&[Move], usize)> {
        self.iter()
            .find_map(|known| Some((known, clash(known, new, own_first)?)))
    }

    /// Drops the lines that clash with `new`, and says how many there were.
    pub fn remove_clashing(&mut self, new: &[Move], own_first: bool) -> usize {
        let before = self.len();
        self.0
            .retain(|known| clash(known, new, own_first).is_none());
        before - self.len()
    }

    /// Keeps what follows `played` in the lines that foresaw it. False if none did.
    pub fn follow(&mut self, played: &[Move]) -> bool {
        self.0.retain(|line| line.starts_with(played));
        let foreseen = !self.is_empty();
        self.0.retain_mut(|line| {
            line.drain(..played.len());
            !line.is_empty()
        });
        foreseen
    }

    /// The move with which the lines begin, on which they agree once the opponent has moved.
    pub fn reply(&self) -> Option<Move> {
        self.0.first()?.first().copied()
    }
}

fn clash(known: &[Move], new: &[Move], own_first: bool) -> Option<usize> {
    let fork = std::iter::zip(known, new).position(|(known, new)| known != new)?;
    (fork > 0 && fork.is_multiple_of(2) == own_first).then_some(fork)
}

/// `game` continued with `moves`.
pub fn after(game: &Line, moves: &[Move]) -> Line {
    let mut line = game.clone();
    moves.iter().for_each(|&played| line.push(played));
    line
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::line;

    fn moves(uci: &str) -> Vec<Move> {
        line(uci).moves().to_vec()
    }

    #[test]
    fn only_a_fork_at_a_reply_is_a_clash() {
        let lines = Lines(vec![moves("e2e4 e7e5 g1f3 b8c6")]);
        let forks = |own_first| {
            [
                "d2d4",
                "e2e4 c7c5",
                "e2e4 e7e5 f2f4",
                "e2e4 e7e5 g1f3 g8f6",
                "e2e4 e7e5",
            ]
            .map(|new| lines.clash(&moves(new), own_first).map(|(_, fork)| fork))
        };
        assert_eq!(forks(false), [None, Some(1), None, Some(3), None]);
        assert_eq!(forks(true), [None, None, Some(2), None, None]);
    }
}

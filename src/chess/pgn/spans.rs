//! Grouping words into moves, for scores that put spaces inside a move as well as between two.

use std::cmp::Reverse;

use super::prose::MOST_WORDS_IN_A_MOVE;
use super::raw::{Gap, Movetext};
use crate::chess::notation::{self, Family};

/// For each word, the words before which a move that starts at it can end.
pub(super) struct Spans {
    ends: Vec<Vec<usize>>,
    /// Whether every word is part of some move.
    pub complete: bool,
}

/// How good a grouping of the words up to the next break is. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    leaves_words: bool,
    wide_gaps_crossed: usize,
    /// The first word that it leaves unread.
    reach: Reverse<usize>,
    moves: usize,
}

impl Spans {
    /// Finds the best groupings. Where several tie, the position has to decide. `paired` says that
    /// the game writes a move as two squares with a space between, as in `e2 e4`.
    pub fn of(movetext: &Movetext, family: Family, paired: bool) -> Self {
        let words = &movetext.words;
        let grammar = Grammar::new(movetext, family, paired);
        let mut ends = vec![Vec::new(); words.len()];
        let mut reached = vec![false; words.len() + 1];
        for from in 0..words.len() {
            if reached[from] || movetext.breaks_at(from) {
                ends[from] = grammar.ends(from);
                ends[from].iter().for_each(|&to| reached[to] = true);
            }
        }

        let stop = |at, leaves_words| Cost {
            leaves_words,
            wide_gaps_crossed: 0,
            reach: Reverse(at),
            moves: 0,
        };
        let mut best: Vec<_> = (0..=words.len()).map(|at| stop(at, true)).collect();
        for (from, ends) in ends.iter_mut().enumerate().rev() {
            let through = |to: usize| {
                let mut cost = if movetext.breaks_at(to) {
                    stop(to, false)
                } else {
                    best[to]
                };
                cost.wide_gaps_crossed += words[from + 1..to]
                    .iter()
                    .filter(|word| word.gap == Gap::Wide)
                    .count();
                cost.moves += 1;
                cost
            };
            if let Some(least) = ends.iter().map(|&to| through(to)).min() {
                ends.retain(|&to| through(to) == least);
                best[from] = least;
            }
        }
        let mut runs = (0..words.len()).filter(|&at| movetext.breaks_at(at));
        let complete = runs.all(|at| !best[at].leaves_words);
        Self { ends, complete }
    }

    pub fn ends(&self, from: usize) -> &[usize] {
        &self.ends[from]
    }
}

/// Which runs of words have the form of one move.
struct Grammar<'a> {
    movetext: &'a Movetext,
    family: Family,
    paired: bool,
    /// Whether each word is a move by itself.
    whole: Vec<bool>,
}

impl<'a> Grammar<'a> {
    fn new(movetext: &'a Movetext, family: Family, paired: bool) -> Self {
        let whole = (0..movetext.words.len())
            .map(|at| is_move(movetext.word(at), family))
            .collect();
        Self {
            movetext,
            family,
            paired,
            whole,
        }
    }

    fn ends(&self, from: usize) -> Vec<usize> {
        let mut ends = Vec::new();
        let mut whole_moves = 0;
        for to in from + 1..=from + MOST_WORDS_IN_A_MOVE {
            // `R (QB3) x P e.p.` is about the most that one move holds.
            whole_moves += usize::from(self.whole[to - 1]);
            if whole_moves > 3 {
                break;
            }
            if self.can_split_at(to) && self.is_one_move(from, to) {
                ends.push(to);
            }
            if self.movetext.breaks_at(to) {
                break;
            }
        }
        ends
    }

    /// A rank or `e.p.` belongs to the move before, though the move reader could start with one.
    fn can_split_at(&self, at: usize) -> bool {
        let goes_on = |word: &str| {
            word.starts_with(|c| matches!(c, '1'..='9' | '-' | '(' | '=' | 'e'))
                || ["in", "becom", "mak", "promot", "claim"]
                    .iter()
                    .any(|start| word.starts_with(start))
        };
        self.family == Family::Algebraic
            || self.movetext.breaks_at(at)
            || !goes_on(self.movetext.word(at))
    }

    fn is_one_move(&self, from: usize, to: usize) -> bool {
        if to == from + 1 {
            return self.whole[from];
        }
        // Two whole moves are not one: after `1. e4 d6`, `2. e4 e5` is a misprint.
        let two_moves = || {
            let linked = matches!(
                self.movetext.word(from + 1),
                "x" | "×" | ":" | "takes" | "to"
            );
            self.whole[from] && !linked && is_move(self.movetext.text(from + 1..to), self.family)
        };
        let text = self.movetext.text(from..to);
        is_move(text, self.family)
            && text.to_lowercase().matches("castl").count() < 2
            && (self.family == Family::Descriptive || self.paired || !two_moves())
    }
}

fn is_move(text: &str, family: Family) -> bool {
    notation::families(text).contains(&family)
}

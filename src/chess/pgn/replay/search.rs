//! Settling ambiguous moves by what follows them.

use std::ops::Range;

use super::{Replayed, Step, quote};
use crate::chess::notation::{self, Family, Letters, Notation, Unplayable};
use crate::chess::pgn::error::{Cause, GameError};
use crate::chess::pgn::raw::{Annotation, Gap, Movetext};
use crate::chess::pgn::spans::Spans;
use crate::chess::pgn::{MOST_PLIES, prose, words};
use crate::chess::{Line, Position};

/// How many moves the search may try for each word, which keeps reading linear in the file's size.
const TRIES_PER_WORD: usize = 16;

/// A depth-first search for the moves that fit a whole movetext with the least penalty.
pub(super) struct Search<'a> {
    movetext: &'a Movetext,
    spans: &'a Spans,
    family: Family,
    letters: Letters,
    line: Line,
    steps: Vec<Step>,
    /// The steps still to try, each with the number of plies before it.
    untried: Vec<(usize, Step)>,
    /// The dead end that lies furthest into the movetext, by word.
    failure: Option<(usize, GameError)>,
}

impl<'a> Search<'a> {
    pub fn new(
        movetext: &'a Movetext,
        spans: &'a Spans,
        start: Position,
        family: Family,
        letters: Letters,
    ) -> Self {
        Self {
            movetext,
            spans,
            family,
            letters,
            line: Line::new(start),
            steps: Vec::new(),
            untried: Vec::new(),
            failure: None,
        }
    }

    /// The one best line, or the error and the index of its word.
    pub fn run(mut self) -> Result<Replayed, (usize, GameError)> {
        let length = self.movetext.words.len();
        let penalty = |steps: &[Step]| steps.last().map_or(0, |step| step.penalty);
        let mut best: Option<Vec<Step>> = None;
        // The first ply at which an equally good line differs from the best.
        let mut first_tie = None;
        for _ in 0..=length * TRIES_PER_WORD {
            let at = self.steps.last().map_or(0, |step| step.words.end);
            if at < length {
                self.branch(at);
            } else if let Some(best) = best
                .as_ref()
                .filter(|best| penalty(best) == penalty(&self.steps))
            {
                let difference = best
                    .iter()
                    .zip(&self.steps)
                    .position(|(a, b)| a.played != b.played);
                first_tie = first_tie.into_iter().chain(difference).min();
            } else {
                (best, first_tie) = (Some(self.steps.clone()), None);
            }
            let bound = best.as_deref().map_or(usize::MAX, penalty);
            let next =
                std::iter::from_fn(|| self.untried.pop()).find(|(_, step)| step.penalty <= bound);
            let Some((plies, step)) = next else {
                return match (best, first_tie) {
                    (Some(steps), None) => Ok(self.into_replayed(steps)),
                    (Some(steps), Some(ply)) => Err(self.ambiguity(steps, ply)),
                    (None, _) => Err(self.failure.expect("a dead end records its error")),
                };
            };
            self.line.truncate(plies);
            self.steps.truncate(plies);
            self.line.push(step.played);
            self.steps.push(step);
        }
        let ply = self
            .untried
            .first()
            .map_or(self.steps.len() - 1, |(ply, _)| *ply);
        let steps = self.steps.clone();
        Err(self.ambiguity(steps, ply))
    }

    /// Queues each move that the words from `at` can mean here, the likeliest last.
    fn branch(&mut self, at: usize) {
        let plies = self.steps.len();
        if plies == MOST_PLIES {
            return self.fail(at, |_| Cause::TooLong);
        }
        let mut options = Vec::new();
        let mut refusal = None;
        for &end in self.spans.ends(at) {
            match self.options(at..end) {
                Ok(steps) => options.extend(steps),
                Err(unplayable) => refusal = Some((end, unplayable)),
            }
        }
        if options.is_empty() {
            self.fail(at, |search| search.explain(at, refusal));
        }
        options.sort_by_key(|step| step.penalty);
        self.untried
            .extend(options.into_iter().rev().map(|step| (plies, step)));
    }

    fn options(&self, words: Range<usize>) -> Result<Vec<Step>, Unplayable> {
        let text = self.movetext.text(words.clone());
        let (candidates, captures_nothing) =
            match notation::read_in_file(text, &self.line, self.family, self.letters) {
                Ok(found) => (vec![found.played], found.captures_nothing),
                Err(Unplayable::Ambiguous(moves) | Unplayable::PromotionNeeded(moves)) => {
                    (moves, false)
                }
                Err(other) => return Err(other),
            };
        let ambiguous = candidates.len() > 1;
        let so_far =
            self.steps.last().map_or(0, |step| step.penalty) + usize::from(captures_nothing);
        let says_mate = self.is_followed_by_mate(words.end - 1);
        let says_check = says_mate || self.says_check(words.clone());
        let step = |played| {
            // Books mark every check, so a move that contradicts its mark is less likely. The
            // penalty is higher if the text could have meant another move.
            let contradicts = self.family == Family::Descriptive && {
                let after = self.line.position().after(played);
                after.is_check() != says_check || (says_mate && !after.is_checkmate())
            };
            Step {
                words: words.clone(),
                played,
                captures_nothing,
                ambiguous,
                penalty: so_far + usize::from(contradicts) * if ambiguous { 4 } else { 1 },
            }
        };
        Ok(candidates.into_iter().map(step).collect())
    }

    fn is_followed_by_mate(&self, word: usize) -> bool {
        let mate = |annotation: &Annotation| match annotation {
            Annotation::Prose(closing) => prose::announces_mate(&closing.text),
            _ => false,
        };
        self.movetext.words[word].annotations.iter().any(mate)
    }

    fn says_check(&self, words: Range<usize>) -> bool {
        let text = self.movetext.text(words).to_lowercase();
        ["ch", "mate", "+", "#", "†", "‡"]
            .iter()
            .any(|mark| text.contains(mark))
    }

    fn fail(&mut self, at: usize, cause: impl FnOnce(&Self) -> Cause) {
        if self
            .failure
            .as_ref()
            .is_none_or(|(furthest, _)| at > *furthest)
        {
            self.failure = Some((at, cause(self).at(self.movetext.words[at].line)));
        }
    }

    fn explain(&self, at: usize, refusal: Option<(usize, Unplayable)>) -> Cause {
        let quote = |end| quote(self.line.position(), self.movetext.text(at..end));
        match refusal {
            Some((end, Unplayable::Illegal(why))) => Cause::Illegal(
                quote(end),
                why.explain(&self.line, self.notation(), self.letters),
            ),
            Some((end, _)) => Cause::OtherLetters(quote(end)),
            None if words::is_null_move(self.movetext.word(at)) => Cause::NullMove(quote(at + 1)),
            None if self.family == Family::Algebraic => Cause::Unreadable(quote(at + 1)),
            None => {
                let close = self.movetext.words[at + 1..]
                    .iter()
                    .take_while(|word| word.gap == Gap::Space);
                Cause::Unreadable(quote(at + 1 + close.count()))
            }
        }
    }

    /// The error for a line that is ambiguous at `ply`.
    fn ambiguity(mut self, steps: Vec<Step>, ply: usize) -> (usize, GameError) {
        let words = steps[ply].words.clone();
        self.rewind(&steps[..ply]);
        let options = (self.spans.ends(words.start).iter())
            .flat_map(|&end| self.options(words.start..end).unwrap_or_default());
        let position = self.line.position();
        let mut names: Vec<_> = options
            .map(|Step { played, .. }| match self.family {
                Family::Algebraic => {
                    notation::write(&self.line, played, Notation::San, self.letters)
                }
                Family::Descriptive => {
                    let name =
                        notation::write(&self.line, played, Notation::Descriptive, self.letters);
                    format!("{name} ({})", position.san(played))
                }
            })
            .collect();
        names.sort();
        names.dedup();
        let cause = Cause::Ambiguous(
            quote(position, self.movetext.text(words.clone())),
            names.join(" or "),
        );
        (
            self.movetext.words.len(),
            cause.at(self.movetext.words[words.start].line),
        )
    }

    fn into_replayed(mut self, steps: Vec<Step>) -> Replayed {
        self.rewind(&steps);
        let (line, family) = (self.line, self.family);
        Replayed {
            line,
            steps,
            family,
        }
    }

    fn rewind(&mut self, steps: &[Step]) {
        self.line.truncate(0);
        steps.iter().for_each(|step| self.line.push(step.played));
    }

    fn notation(&self) -> Notation {
        match self.family {
            Family::Algebraic => Notation::San,
            Family::Descriptive => Notation::Descriptive,
        }
    }
}

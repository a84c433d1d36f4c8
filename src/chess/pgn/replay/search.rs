//! Settling ambiguous moves by what follows them.

use std::ops::Range;

use super::{Reading, Step, quote};
use crate::chess::notation::{self, Family, Letters, Notation, Unplayable};
use crate::chess::pgn::draft::{Aside, Gap, Passage};
use crate::chess::pgn::error::{Cause, Fault};
use crate::chess::pgn::spans::Spans;
use crate::chess::pgn::{MOST_PLIES, prose, words};
use crate::chess::{Line, Position};

/// How many moves the search may try for each word, which keeps reading linear in the file's size.
const TRIES_PER_WORD: usize = 16;

/// A depth-first search for the reading of a whole passage that strains its text least.
pub(super) struct Search<'a> {
    passage: &'a Passage,
    spans: &'a Spans,
    family: Family,
    letters: Letters,
    line: Line,
    steps: Vec<Step>,
    /// The steps still to try, each with the number of plies before it.
    untried: Vec<(usize, Step)>,
    /// The dead end that lies furthest into the passage, by word.
    failure: Option<(usize, Fault)>,
}

impl<'a> Search<'a> {
    pub fn new(
        passage: &'a Passage,
        spans: &'a Spans,
        start: Position,
        family: Family,
        letters: Letters,
    ) -> Self {
        Self {
            passage,
            spans,
            family,
            letters,
            line: Line::new(start),
            steps: Vec::new(),
            untried: Vec::new(),
            failure: None,
        }
    }

    /// The one best reading, or the fault and the word at which it lies.
    pub fn run(mut self) -> Result<Reading, (usize, Fault)> {
        let length = self.passage.words.len();
        let strain = |steps: &[Step]| steps.last().map_or(0, |step| step.strain);
        let mut best: Option<Vec<Step>> = None;
        // The first ply at which a reading as good as the best parts from it.
        let mut rival = None;
        for _ in 0..=length * TRIES_PER_WORD {
            let at = self.steps.last().map_or(0, |step| step.words.end);
            if at < length {
                self.branch(at);
            } else if let Some(best) = best
                .as_ref()
                .filter(|best| strain(best) == strain(&self.steps))
            {
                let parting = best
                    .iter()
                    .zip(&self.steps)
                    .position(|(a, b)| a.played != b.played);
                rival = rival.into_iter().chain(parting).min();
            } else {
                (best, rival) = (Some(self.steps.clone()), None);
            }
            let bound = best.as_deref().map_or(usize::MAX, strain);
            let next =
                std::iter::from_fn(|| self.untried.pop()).find(|(_, step)| step.strain <= bound);
            let Some((plies, step)) = next else {
                return match (best, rival) {
                    (Some(steps), None) => Ok(self.into_reading(steps)),
                    (Some(steps), Some(ply)) => Err(self.ambiguity(steps, ply)),
                    (None, _) => Err(self.failure.expect("a dead end leaves its fault")),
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
        options.sort_by_key(|step| step.strain);
        self.untried
            .extend(options.into_iter().rev().map(|step| (plies, step)));
    }

    fn options(&self, words: Range<usize>) -> Result<Vec<Step>, Unplayable> {
        let text = self.passage.text(words.clone());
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
            self.steps.last().map_or(0, |step| step.strain) + usize::from(captures_nothing);
        let says_mate = self.is_followed_by_mate(words.end - 1);
        let says_check = says_mate || self.says_check(words.clone());
        let step = |played| {
            // Books mark every check, so a reading that makes a mark wrong is the less likely.
            // Choosing such a move counts for more than arriving at one.
            let belied = self.family == Family::Descriptive && {
                let after = self.line.position().after(played);
                after.is_check() != says_check || (says_mate && !after.is_checkmate())
            };
            Step {
                words: words.clone(),
                played,
                captures_nothing,
                ambiguous,
                strain: so_far + usize::from(belied) * if ambiguous { 4 } else { 1 },
            }
        };
        Ok(candidates.into_iter().map(step).collect())
    }

    fn is_followed_by_mate(&self, word: usize) -> bool {
        let mate = |aside: &Aside| match aside {
            Aside::Prose(closing) => prose::announces_mate(&closing.text),
            _ => false,
        };
        self.passage.words[word].asides.iter().any(mate)
    }

    fn says_check(&self, words: Range<usize>) -> bool {
        let text = self.passage.text(words).to_lowercase();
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
            self.failure = Some((at, cause(self).at(self.passage.words[at].line)));
        }
    }

    fn explain(&self, at: usize, refusal: Option<(usize, Unplayable)>) -> Cause {
        let quote = |end| quote(self.line.position(), self.passage.text(at..end));
        match refusal {
            Some((end, Unplayable::Illegal(why))) => Cause::Illegal(
                quote(end),
                why.explain(&self.line, self.notation(), self.letters),
            ),
            Some((end, _)) => Cause::OtherLetters(quote(end)),
            None if words::is_null_move(self.passage.word(at)) => Cause::NullMove(quote(at + 1)),
            None if self.family == Family::Algebraic => Cause::Unreadable(quote(at + 1)),
            None => {
                let close = self.passage.words[at + 1..]
                    .iter()
                    .take_while(|word| word.gap == Gap::Space);
                Cause::Unreadable(quote(at + 1 + close.count()))
            }
        }
    }

    /// The fault of a reading that could have gone another way at `ply`.
    fn ambiguity(mut self, steps: Vec<Step>, ply: usize) -> (usize, Fault) {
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
            quote(position, self.passage.text(words.clone())),
            names.join(" or "),
        );
        (
            self.passage.words.len(),
            cause.at(self.passage.words[words.start].line),
        )
    }

    fn into_reading(mut self, steps: Vec<Step>) -> Reading {
        self.rewind(&steps);
        let (line, family) = (self.line, self.family);
        Reading {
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

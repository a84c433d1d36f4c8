//! Reading several moves in a row as people write them, each in any notation.

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;

use crate::chess::notation::{self, Letters, Unplayable};
use crate::chess::{Color, Line, Move};
use crate::club::preferences::Preferences;
use crate::games::{StoredGame, moves};
use crate::protocol::{Button, Code, Refusal, Result, Text, text};

/// No move takes more words than this.
const LONGEST_MOVE: usize = 14;

/// Words that stand between moves and are never part of one.
const SEPARATORS: &str = ", ; if then -> => →";
/// Words that may lead up to a move.
const FILLERS: &str = "and i i'll i’ll you he she they play plays reply answer with";

/// A word, and where it stands in what was typed.
#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl Word<'_> {
    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// Whether it is one of the words in `list`.
    pub fn is_among(&self, list: &str) -> bool {
        list.split(' ').any(|word| self.is(word))
    }

    /// The number in `12.` or `12...e5`.
    fn move_number(&self) -> Option<u32> {
        let (number, _) = self.text.split_once(['.', '…'])?;
        number.parse().ok()
    }

    /// `12.`, `12...` or mere dots.
    fn is_only_a_number(&self) -> bool {
        let dots = self.text.trim_start_matches(|c: char| c.is_ascii_digit());
        !dots.is_empty() && dots.chars().all(|c| matches!(c, '.' | '…' | ')'))
    }
}

/// The words of `typed`, of which each comma and semicolon is one.
pub fn words(typed: &str) -> Vec<Word<'_>> {
    let gaps = typed.match_indices(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let (mut words, mut at) = (Vec::new(), 0);
    for (end, gap) in gaps.chain([(typed.len(), "")]) {
        let pair = [(&typed[at..end], at), (gap.trim(), end)];
        words.extend(pair.map(|(text, at)| Word { text, at }));
        at = end + gap.len();
    }
    words.retain(|word| !word.text.is_empty());
    words
}

/// Where and why the reading stopped.
#[derive(Debug)]
pub struct SequenceError {
    /// All that could be played.
    line: Line,
    span: Range<usize>,
    cause: Cause,
}

#[derive(Debug)]
enum Cause {
    Unplayable(Unplayable),
    Misnumbered,
    GameOver,
    LongerThan(usize),
}

/// `line` followed by the moves in `words`, of which there may be `most` after the first `base`.
/// A long game is slow to copy, so that waits for the first move.
pub fn read<'a>(
    mut words: &[Word],
    line: &'a Line,
    letters: Letters,
    (base, most): (usize, usize),
) -> Result<Cow<'a, Line>, SequenceError> {
    let mut line = Cow::Borrowed(line);
    while let [first, rest @ ..] = words {
        // A wrong number means that the writer has another position in mind.
        if (first.move_number()).is_some_and(|number| number != line.position().move_number()) {
            let (span, cause) = (first.at..first.at + first.text.len(), Cause::Misnumbered);
            return Err(SequenceError {
                line: line.into_owned(),
                span,
                cause,
            });
        }
        if first.is_among(SEPARATORS) || first.is_among(FILLERS) || first.is_only_a_number() {
            words = rest;
            continue;
        }
        let (length, reading) = next_move(words, &line, letters);
        let cause = match reading {
            _ if line.verdict().is_some() => Cause::GameOver,
            _ if line.moves().len() >= base + most => Cause::LongerThan(most),
            Err(problem) => Cause::Unplayable(problem),
            Ok(played) => {
                line.to_mut().push(played);
                words = &words[length..];
                continue;
            }
        };
        let last = &words[length - 1];
        let span = first.at..last.at + last.text.len();
        return Err(SequenceError {
            line: line.into_owned(),
            span,
            cause,
        });
    }
    Ok(line)
}

/// The longest run of `words` that reads as a move: its length, and what it comes to.
fn next_move(words: &[Word], line: &Line, letters: Letters) -> (usize, Result<Move, Unplayable>) {
    let run = (words.iter().take(LONGEST_MOVE)).take_while(|word| !word.is_among(SEPARATORS));
    let run = Vec::from_iter(run.map(|word| word.text));
    let mut best = (1, Err(Unplayable::Unreadable));
    for length in (1..=run.len()).rev() {
        let text = run[..length].join(" ");
        let reading = notation::read(&text, line, letters);
        // `c5 d4` reads as one illegal move, but is two. "Knight takes e5" is one, legal or not.
        let better = best.1 == Err(Unplayable::Unreadable) || is_whole(&text, line, letters);
        match reading {
            Err(Unplayable::Unreadable) => {}
            _ if !better => {}
            Err(Unplayable::Illegal(_)) => best = (length, reading),
            _ => return (length, reading),
        }
    }
    best
}

/// Whether `text` says where a piece goes, as opposed to where one stands or only that it captures.
fn is_whole(text: &str, line: &Line, letters: Letters) -> bool {
    let position = line.position();
    let mut own = position.board().by_color(position.turn()).into_iter();
    let names_origin = own.any(|square| text.to_lowercase().ends_with(&square.to_string()));
    !names_origin && notation::is_plain_move(text.trim_end_matches(['?', '!']), letters)
}

impl SequenceError {
    /// Names the move and its fault to `side`. `button` offers `typed` again with that move fixed.
    pub fn refusal(
        self,
        typed: &str,
        stored: &StoredGame,
        side: Color,
        prefs: &Preferences,
        button: &dyn Fn(String, &str) -> Button,
    ) -> Refusal {
        let Self { line, span, cause } = self;
        let written = &typed[span.clone()];
        let quoted = Text::quoted(written);
        let (base, plies) = (stored.game.line.moves().len(), line.moves().len());
        let so_far = prefs.recent_moves(&line, base);
        let after = (plies > base).then(|| text!(" after {}", so_far));
        let problem = match cause {
            Cause::Unplayable(problem) => problem,
            Cause::Misnumbered => {
                let cause = text!(
                    "I stopped at `{}`, since it is move {} in game {}{}. Give every move from \
                     the position on the board.",
                    quoted,
                    line.position().move_number(),
                    stored.id,
                    after
                );
                return Refusal::new(Code::BadArgument, cause);
            }
            Cause::GameOver => {
                let cause = text!(
                    "The game would be over{}, so `{}` cannot follow. End the line there.",
                    after,
                    quoted
                );
                return Refusal::new(Code::IllegalMove, cause);
            }
            Cause::LongerThan(most) => {
                let cause = text!(
                    "A line can have {} moves, counting both sides'. End it before `{}`.",
                    most,
                    quoted
                );
                return Refusal::new(Code::Limit, cause);
            }
        };
        let mover = line.position().turn();
        let lead = if mover == side {
            text!("I stopped at `{}`, your move{}.", quoted, after)
        } else {
            text!(
                "I stopped at `{}`, which would be {}'s move{}. From their side of the board:",
                quoted,
                stored.player(mover),
                after
            )
        };
        let mut refusal = unplayable(problem, lead, (typed, span), &line, side, prefs, button);
        refusal.message.text.push(text!(
            "\nSend the whole command again, since a move alone is played in the game."
        ));
        refusal
    }

    /// The same on a board that belongs to no running game.
    pub fn refusal_in_study(
        self,
        typed: &str,
        prefs: &Preferences,
        button: &dyn Fn(String, &str) -> Button,
    ) -> Refusal {
        let Self { line, span, cause } = self;
        let lead = text!("I stopped at `{}`.", Text::quoted(&typed[span.clone()]));
        let why = match cause {
            Cause::Unplayable(problem) => {
                return unplayable(
                    problem,
                    lead,
                    (typed, span),
                    &line,
                    Color::White,
                    prefs,
                    button,
                );
            }
            Cause::Misnumbered => text!("It is move {} there.", line.position().move_number()),
            Cause::GameOver => text!("The game is over there. `/explore back` takes a move back."),
            Cause::LongerThan(most) => {
                text!("A line can have {} moves, counting both sides'.", most)
            }
        };
        Refusal::new(Code::BadArgument, text!("{} {}", lead, why))
    }
}

/// Says after `lead` why the move in `span` of `typed` cannot follow `line`.
fn unplayable(
    problem: Unplayable,
    lead: Text,
    (typed, span): (&str, Range<usize>),
    line: &Line,
    side: Color,
    prefs: &Preferences,
    button: &dyn Fn(String, &str) -> Button,
) -> Refusal {
    let (before, written, rest) = (
        &typed[..span.start],
        &typed[span.clone()],
        &typed[span.end..],
    );
    let mut refusal = moves::refusal(problem, written, line, side, prefs, |label, choice| {
        let uci = line.position().uci(choice);
        button(label, &format!("{before}{uci}{rest}"))
    });
    let message = &mut refusal.message;
    message.text = text!("{} {}", lead, std::mem::take(&mut message.text));
    message.buttons.retain(Button::fits);
    refusal
}

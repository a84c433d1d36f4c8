//! From what a player typed to the lines that they mean.

use std::borrow::Cow;

use super::edit::ensure_room;
use super::lines::MOST_PLIES;
use super::sequence::{self, Word};
use crate::chess::{Color, Line};
use crate::club::preferences::Preferences;
use crate::games::StoredGame;
use crate::protocol::{Button, Code, Error, Message, Result, text};
use crate::runtime::Context;

/// What stands between two lines.
const BREAKS: &str = "; or else otherwise";

/// Each line in `typed`, as the game would stand after it. `button` offers other words instead.
pub fn read(
    cx: &Context,
    typed: &str,
    stored: &StoredGame,
    side: Color,
    prefs: &Preferences,
    button: &dyn Fn(String, &str) -> Button,
) -> Result<Vec<Line>> {
    let game = &stored.game.line;
    let plies = game.moves().len();
    let read = |words: &[Word]| sequence::read(words, game, prefs.letters, (plies, MOST_PLIES));
    let words = sequence::words(typed);
    // The brackets of `e8(Q)` hold no whole move.
    let opens_a_branch = |word: &Word| {
        typed[word.at..].starts_with('(') && !word.is_among("(q) (r) (b) (n) (ch) (ch.)")
    };
    if words.iter().any(opens_a_branch) {
        return Err(unclear_branch());
    }
    let mut lines: Vec<Cow<Line>> = Vec::new();
    let mut after_or = false;
    for part in words.split_inclusive(|word| word.is_among(BREAKS)) {
        // After "e5 Nf3 Nc6 Bb5", "or Nf6" could stand for e5 or for Nc6.
        if after_or && (lines.last()).is_some_and(|line| line.moves().len() > plies + 3) {
            return Err(unclear_branch());
        }
        let ends = part.split_last().filter(|(last, _)| last.is_among(BREAKS));
        after_or = ends.is_some_and(|(last, _)| !last.is(";"));
        let part = ends.map_or(part, |(_, part)| part);
        // In "if e5 then Nf3, if d5 then exd5", the second "if" may go on or start afresh.
        let ifs = ambiguous_ifs(part);
        ensure_room(stored, ifs.len())?;
        let clauses = part.chunk_by(|_, next| !ifs.contains(&next.at)).map(read);
        let apart = (!ifs.is_empty()).then(|| clauses.collect::<Result<Vec<_>, _>>().ok());
        match (read(part), apart.flatten()) {
            (Ok(_), Some(_)) => return Err(ask(typed, &ifs, button)),
            (Ok(line), None) => lines.push(line),
            (Err(_), Some(several)) => lines.extend(several),
            (Err(error), None) => {
                return Err(
                    stored.with_players(cx, error.refusal(typed, stored, side, prefs, button))
                );
            }
        }
        lines.retain(|line| line.moves().len() > plies);
        ensure_room(stored, lines.len())?;
    }
    Ok(lines.into_iter().map(Cow::into_owned).collect())
}

fn unclear_branch() -> Error {
    Code::BadArgument.because(text!(
        "I can't tell where that branches off. Write each line in full from the position on the \
         board, with `;` between them."
    ))
}

/// Where each "if" stands that neither opens the line nor has a "then" beside it.
fn ambiguous_ifs(words: &[Word]) -> Vec<usize> {
    let has_then = |three: &[Word]| three.iter().any(|word| word.is("then"));
    let found = (words.windows(3)).filter(|three| three[1].is("if") && !has_then(three));
    found.map(|three| three[1].at).collect()
}

fn ask(typed: &str, ifs: &[usize], button: &dyn Fn(String, &str) -> Button) -> Error {
    let choice = |label: &str, separator| {
        let mut fixed = typed.to_owned();
        ifs.iter()
            .rev()
            .for_each(|&at| fixed.insert_str(at, separator));
        button(label.into(), &fixed)
    };
    let choices = [choice("One line", "then "), choice("Separate lines", "; ")];
    let question = text!(
        "Does the second `if` carry the line on, or start another from the position on the \
         board? Both are legal. Write `then if` to carry on, or put `;` before it for another line."
    );
    Code::BadArgument
        .because(Message::from(question).buttons(choices.into_iter().filter(Button::fits)))
}

//! For what nobody but its owner may read, such as plans, notes and links.

#[cfg(test)]
mod tests;

use super::play;
use crate::protocol::{Document, Message, Opt, Outcome, Result, Text, amend_answer, text};
use crate::runtime::Call;

pub const TITLE: &str = "Thinking ahead";

/// A bare number could be a move or a note, so only `#12` is a game.
pub const GAME: Opt = play::GAME.recognised_by(|word| {
    word.strip_prefix('#')
        .is_some_and(|number| number.parse::<u32>().is_ok())
});

/// A longer list is attached, which leaves room for the words round it in any platform's message.
const LONGEST_LIST: usize = 1200;

/// Makes a secret of the answer or the refusal.
pub fn keep(result: Result<Outcome>) -> Result<Outcome> {
    amend_answer(result, |answer| answer.secret_if(true))
}

/// We can hide our answer, but not a command that was typed in front of others.
pub fn caution(call: &Call) -> Outcome {
    if call.is_private() {
        return Outcome::default();
    }
    Outcome::answer(text!(
        "The others in that room can read what you typed there. To keep it to yourself, \
         send such commands in this chat."
    ))
}

/// Numbered `items` between two texts, or in a file called `name` if they are long.
pub fn listing(heading: Text, items: &[String], footer: Text, name: String) -> Message {
    let numbered = (1..)
        .zip(items)
        .map(|(number, item)| format!("({number}) {item}"));
    let list = numbered.collect::<Vec<_>>().join("\n");
    if list.len() <= LONGEST_LIST {
        return Text::join([heading, list.into(), footer], "\n").into();
    }
    let attached = text!("All {} are in the attached file.", items.len());
    Message {
        document: Some(Document {
            name,
            media_type: "text/plain".into(),
            content: format!("{list}\n"),
        }),
        ..Text::join([heading, attached, footer], "\n").into()
    }
}

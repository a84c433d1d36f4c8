//! Answering our last question in a word, such as `yes` or `queen`, instead of by its button.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Call, Context, memos};
use crate::protocol::{Button, Memo, Outcome, Refusal, Result, Style};
use crate::time::{MINUTE, Moment};

/// After this, or after any other command, a `yes` is no longer taken to be about it.
const QUESTION_LIFETIME: Duration = MINUTE.saturating_mul(10);

#[derive(Serialize, Deserialize)]
struct Question {
    until: Moment,
    buttons: Vec<Button>,
}

fn key(call: &Call) -> String {
    format!("question/{}", call.account)
}

/// Remembers what the caller has just been asked, or that they were asked nothing.
pub fn note(cx: &Context, call: &Call, handled: &Result<Outcome, Refusal>) -> anyhow::Result<()> {
    let (answer, is_choice) = match handled {
        Ok(outcome) => (
            outcome.answers.iter().rfind(|it| !it.buttons.is_empty()),
            false,
        ),
        Err(refusal) => (Some(&*refusal.message), !refusal.choices.is_empty()),
    };
    let mut buttons = answer.map_or_else(Vec::new, |answer| answer.buttons.clone());
    buttons.retain(|button| is_choice || matches!(button.style, Style::Yes | Style::No));
    let until = cx.now + QUESTION_LIFETIME;
    let question = (!buttons.is_empty()).then_some(Question { until, buttons });
    let memo = Memo {
        key: key(call),
        value: question.as_ref().map(serde_json::to_string).transpose()?,
        expires: Some(until),
    };
    Ok(memos::write(cx.db, call.place.platform, &[memo], cx.now)?)
}

/// The id of the button that `line` stands for.
pub fn answered_by(cx: &Context, call: &Call, line: &str) -> anyhow::Result<Option<String>> {
    let Some(stored) = memos::read(cx.db, call.place.platform, &key(call))? else {
        return Ok(None);
    };
    let Question { until, buttons } = serde_json::from_str(&stored)?;
    let word = line.trim().trim_end_matches(['.', '!']).to_lowercase();
    let fits = |button: &Button| match (word.as_str(), button.style) {
        ("yes" | "y" | "confirm", Style::Yes) | ("no" | "n", Style::No) => true,
        // Letter case tells a bishop from a b-pawn, so only whole words are matched this way.
        _ => {
            word.chars().all(char::is_alphabetic)
                && word.len() > 3
                && button.label.eq_ignore_ascii_case(&word)
        }
    };
    let is_open = (until - QUESTION_LIFETIME..until).contains(&cx.now)
        && cx.registry.command(&word).is_none();
    let chosen = buttons.into_iter().find(fits).filter(|_| is_open);
    Ok(chosen.map(|button| button.id))
}

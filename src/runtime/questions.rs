//! Answering our last question in a word, such as `yes` or `queen`, instead of by its button.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Call, Context, memos};
use crate::chess::notation::man_named;
use crate::identity::Player;
use crate::protocol::{
    AccountId, Button, Code, Memo, Message, Outcome, Platform, Refusal, Result, Style, text,
};
use crate::time::{DAY, MINUTE, Moment};

/// After this, or after any other command, a `yes` is no longer taken to be about it.
const QUESTION_LIFETIME: Duration = MINUTE.saturating_mul(10);
/// For this long after that, a `yes` is not taken to be about anything else either.
const REMEMBERED: Duration = DAY;

#[derive(Serialize, Deserialize)]
struct Question {
    until: Moment,
    buttons: Vec<Button>,
    /// An offer or a challenge has come since, which a `yes` might answer as well.
    #[serde(default)]
    is_contested: bool,
}

impl Question {
    fn is_open(&self, now: Moment) -> bool {
        (self.until - QUESTION_LIFETIME..self.until).contains(&now)
    }

    /// Whether `call` ran a command that none of its buttons stands for.
    fn is_unanswered_by(&self, call: &Call) -> bool {
        let is_same = |id: &str, name: &str| id.split(' ').next() == name.split(' ').next();
        (call.command).is_some_and(|ran| !self.buttons.iter().any(|it| is_same(&it.id, ran.name)))
    }
}

/// What a word does to the question that is open.
pub enum Answer {
    /// It stands for the button with this id.
    Press(String),
    /// It turns down a question that has no button for that.
    Dismissed,
    Unclear(Refusal),
}

fn key(account: AccountId) -> String {
    format!("question/{account}")
}

/// Remembers what the caller has just been asked, or that they were asked nothing.
pub fn note(cx: &Context, call: &Call, handled: &Result<Outcome, Refusal>) -> anyhow::Result<()> {
    let (answer, is_choice) = match handled {
        Ok(outcome) => (
            outcome.answers.iter().rfind(|it| !it.buttons.is_empty()),
            false,
        ),
        Err(refusal) => (
            Some(&*refusal.message),
            !refusal.choices.is_empty() || refusal.code == Code::WhichGame,
        ),
    };
    let mut buttons = answer.map_or_else(Vec::new, |answer| answer.buttons.clone());
    buttons.retain(|button| is_choice || matches!(button.style, Style::Yes | Style::No));
    let (platform, account) = (call.place.platform, call.account);
    // A command with no answer has acted in public, so the caller has left the question behind.
    let has_acted = handled.as_ref().is_ok_and(|it| it.answers.is_empty());
    if buttons.is_empty() && !has_acted {
        let is_unknown = matches!(handled, Err(it) if it.code == Code::UnknownCommand);
        let earlier = read(cx, platform, account)?;
        if let Some(mut earlier) = earlier.filter(|it| is_unknown || it.is_unanswered_by(call)) {
            // After a typo or a look at the board, a `yes` could be for the question or for an offer.
            earlier.until = earlier.until.min(cx.now);
            return write(cx, platform, account, &earlier);
        }
    }
    let question = Question {
        until: cx.now + QUESTION_LIFETIME,
        buttons,
        is_contested: false,
    };
    write(cx, platform, account, &question)
}

/// Stores the open question of `account`, or deletes it if it has no buttons.
fn write(
    cx: &Context,
    platform: Platform,
    account: AccountId,
    question: &Question,
) -> anyhow::Result<()> {
    let value = (!question.buttons.is_empty()).then(|| serde_json::to_string(question));
    let memo = Memo {
        key: key(account),
        value: value.transpose()?,
        expires: Some(question.until + REMEMBERED),
    };
    Ok(memos::write(cx.db, platform, &[memo], cx.now)?)
}

fn read(cx: &Context, platform: Platform, account: AccountId) -> anyhow::Result<Option<Question>> {
    let stored = memos::read(cx.db, platform, &key(account))?;
    let question = stored
        .as_deref()
        .map(serde_json::from_str::<Question>)
        .transpose()?;
    Ok(question.filter(|it| cx.now < it.until + REMEMBERED))
}

/// Notes that somebody else has asked `player` something, so that their `yes` is not taken for
/// the answer to our question.
pub fn note_other_question(cx: &Context, player: &Player) -> anyhow::Result<()> {
    for account in &player.accounts {
        if let Some(mut question) = read(cx, account.platform, account.id)? {
            question.is_contested = true;
            if !question.is_open(cx.now) {
                question.buttons.clear();
            }
            write(cx, account.platform, account.id, &question)?;
        }
    }
    Ok(())
}

/// What `line` says to the caller's open question, if anything.
pub fn answered_by(cx: &Context, call: &Call, line: &str) -> anyhow::Result<Option<Answer>> {
    let Some(question) = read(cx, call.place.platform, call.account)? else {
        return Ok(None);
    };
    let word = line.trim().trim_end_matches(['.', '!']).to_lowercase();
    let style = match word.replace(',', "").as_str() {
        "yes" | "y" | "yes please" | "confirm" => Some(Style::Yes),
        "no" | "n" | "no thanks" | "no thank you" => Some(Style::No),
        _ => None,
    };
    let word = man_named(&word).unwrap_or(&word);
    // Letter case tells a bishop from a b-pawn, so only whole words are matched by label.
    let is_label = word.chars().all(char::is_alphabetic)
        && word.len() > 3
        && cx.registry.command(word).is_none();
    let fits = |button: &Button| {
        style == Some(button.style) || is_label && button.label.eq_ignore_ascii_case(word)
    };
    if !question.is_open(cx.now) {
        let cause = text!(
            "My question has lapsed, so I did nothing. Send your command again, or answer an offer \
             with `/accept` or `/decline`."
        );
        return Ok(style.map(|_| Answer::Unclear(Refusal::new(Code::Stale, cause))));
    }
    if question.is_contested && style.is_some() {
        let cause = text!(
            "Since I asked you that, an offer or a challenge has come too, so I did nothing. Answer it \
             with `/accept` or `/decline`, or send your command again."
        );
        return Ok(Some(Answer::Unclear(Refusal::new(Code::WhichGame, cause))));
    }
    let only = match &question.buttons[..] {
        [only] if style == Some(Style::Yes) && only.style != Style::No => Some(only),
        _ => None,
    };
    if let Some(button) = question.buttons.iter().find(|&it| fits(it)).or(only) {
        return Ok(Some(Answer::Press(button.id.clone())));
    }
    Ok(style.map(|style| match style {
        Style::No => Answer::Dismissed,
        _ => {
            let again = Message::from(text!("I asked which one you mean."));
            Answer::Unclear(Refusal::new(
                Code::WhichGame,
                again.buttons(question.buttons),
            ))
        }
    }))
}

//! What an admin asked for: a task, and its particulars as options or as plain words after it.

use super::TASK;
use crate::chess::Color;
use crate::protocol::{Code, CommunityId, Error, Result, Text, closest, text};
use crate::runtime::{Call, Context, Suggestion};

const LONGEST_REASON: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Defaults,
    Adjudicate,
    Void,
    Record,
    Bar,
    Unbar,
    Open,
    Close,
    Only,
    Everywhere,
    Log,
    Help,
}

struct Form {
    task: Task,
    /// Its own name first.
    names: &'static [&'static str],
    summary: &'static str,
    example: &'static str,
    /// The options that it heeds, besides `reason`.
    keys: &'static [&'static str],
}

#[rustfmt::skip]
const FORMS: [Form; 12] = {
    const fn form(
        task: Task,
        names: &'static [&'static str],
        summary: &'static str,
        example: &'static str,
        keys: &'static [&'static str],
    ) -> Form {
        Form { task, names, summary, example, keys }
    }
    [
        form(Task::Defaults, &["defaults", "default", "set", "settings", "show", "channels"],
             "show or set the defaults", "time:5d rated:yes", &["time", "rated", "timeout"]),
        form(Task::Adjudicate, &["adjudicate", "decide", "result"],
             "give a game its result", "adjudicate game:3 result:1-0", &["game", "result"]),
        form(Task::Void, &["void", "annul", "abort"],
             "cancel a game", "void game:3", &["game"]),
        form(Task::Record, &["record", "otb"],
             "enter a game played over the board", "record white:ann black:bob result:1-0",
             &["white", "black", "result", "date", "time", "rated"]),
        form(Task::Bar, &["bar", "ban"],
             "stop someone from starting games", "bar player:bob", &["player"]),
        form(Task::Unbar, &["unbar", "unban"],
             "let someone play again", "unbar player:bob", &["player"]),
        form(Task::Open, &["open"], "allow games in this channel", "open", &[]),
        form(Task::Close, &["close"], "allow no new games in this channel", "close", &[]),
        form(Task::Only, &["only"], "allow new games in this channel alone", "only", &[]),
        form(Task::Everywhere, &["everywhere", "anywhere"],
             "allow games in every channel", "everywhere", &[]),
        form(Task::Log, &["log", "history"], "list what admins have done", "log page:2", &["page"]),
        form(Task::Help, &["help"], "explain all this", "help", &[]),
    ]
};

pub struct Order<'a> {
    pub call: &'a Call,
    pub community: CommunityId,
    pub task: Task,
    /// What followed the task's name with no key.
    pub words: Vec<&'a str>,
    pub reason: Option<&'a str>,
    form: &'static Form,
}

impl<'a> Order<'a> {
    pub fn read(call: &'a Call) -> Result<Self> {
        let typed = call.args.text(TASK.key).unwrap_or("defaults");
        let (typed, because) = split_reason(typed);
        let mut words: Vec<_> = typed.split_whitespace().collect();
        let first = bare(words.first().unwrap_or(&""));
        let form = match FORMS.iter().find(|form| form.names.contains(&&*first)) {
            Some(form) => {
                words.remove(0);
                form
            }
            None if FORMS[0].keys.contains(&&*first) => &FORMS[0],
            None => return Err(unknown(&first)),
        };
        let order = Self {
            call,
            community: (call.place.community).ok_or_else(|| anyhow::anyhow!("no community"))?,
            task: form.task,
            words,
            reason: (call.args.text("reason").or(because)).filter(|reason| !reason.is_empty()),
            form,
        };
        let heeded = |key: &&str| [TASK.key, "reason"].contains(key) || form.keys.contains(key);
        if let Some(stray) = call.args.keys().find(|key| !heeded(key)) {
            return Err(match call.args.text(TASK.key) {
                Some(_) => order.misused(text!("`{}` has no use for `{}`.", form.names[0], stray)),
                None => Code::BadArgument.because(text!("Say what to do. {}", tasks())),
            });
        }
        if (order.reason).is_some_and(|reason| reason.chars().count() > LONGEST_REASON) {
            return Err(Code::Limit.because(text!(
                "A reason can have at most {} characters. Shorten it.",
                LONGEST_REASON
            )));
        }
        Ok(order)
    }

    /// A refusal that ends by showing how the task is typed.
    pub fn misused(&self, cause: Text) -> Error {
        let example = self.form.example;
        Code::BadArgument.because(text!("{} For example: `/admin {}`", cause, example))
    }

    /// Refuses `words` that the task has found no meaning for, since an act should not rest on
    /// half of what was said.
    pub fn ensure_none_left(&self, words: &[&str]) -> Result<()> {
        if words.is_empty() {
            return Ok(());
        }
        let words = Text::quoted(&words.join(" "));
        Err(self.misused(text!("I don't know what to do with `{}`.", words)))
    }
}

/// Parts `void 3 because it was entered twice` into the order and its reason.
fn split_reason(typed: &str) -> (&str, Option<&str>) {
    const CUE: &str = " because ";
    match typed.to_ascii_lowercase().find(CUE) {
        Some(at) => (&typed[..at], Some(&typed[at + CUE.len()..])),
        None => (typed, None),
    }
}

/// A word in lower case, without the quotes or the full stop round it.
pub fn bare(word: &str) -> String {
    let stray = |c: char| "\"'“”‘’.,!:".contains(c);
    word.trim_matches(stray).to_lowercase()
}

/// The name in `ann`, `ann wins` or `ann won`.
pub fn without_verb<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    match words {
        [name @ .., verb] if !name.is_empty() && ["wins", "won"].contains(&&*bare(verb)) => name,
        name => name,
    }
}

pub fn number(word: &str) -> Option<i64> {
    let digits = bare(word);
    let number: u32 = digits.trim_start_matches('#').parse().ok()?;
    Some(number.into())
}

/// The winner, if any, by a result as people write it.
pub fn score(typed: &str) -> Option<Option<Color>> {
    let tight = (bare(typed).replace(char::is_whitespace, ""))
        .replace(['–', '—', '−', '‐', '‑', ':'], "-")
        .replace("1/2", "½")
        .replace(',', ".")
        .replace("0.5", "½");
    match tight.as_str() {
        "1-0" | "white" | "whitewins" | "whitewon" => Some(Some(Color::White)),
        "0-1" | "black" | "blackwins" | "blackwon" => Some(Some(Color::Black)),
        "½-½" | "½" | "=" | "draw" | "drawn" | "tie" => Some(None),
        _ => None,
    }
}

fn tasks() -> Text {
    let names = (FORMS[1..].iter().filter(|form| form.task != Task::Help))
        .map(|form| text!("`{}`", form.names[0]));
    text!("An admin can {}.", Text::list(names, "or"))
}

fn unknown(word: &str) -> Error {
    let advice = match closest(word, FORMS.iter().map(|form| form.names[0])) {
        Some(near) => text!("Did you mean `/admin {}`?", near),
        None => tasks(),
    };
    let cause = text!("`admin` has no task `{}`.", Text::quoted(word));
    Code::BadArgument.because(text!("{} {}", cause, advice))
}

pub fn suggest(_: &Context, _: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let typed = bare(typed.trim());
    let fitting = (FORMS.iter()).filter(|form| form.names.iter().any(|n| n.starts_with(&typed)));
    let suggestion = |form: &Form| Suggestion {
        label: format!("{}: {}", form.names[0], form.summary),
        value: form.names[0].to_owned(),
    };
    Ok(fitting.map(suggestion).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_follows_because_in_any_letter_case() {
        assert_eq!(split_reason("bar İpek Because X"), ("bar İpek", Some("X")));
        assert_eq!(split_reason("bar because"), ("bar because", None));
    }

    #[test]
    fn a_result_is_read_as_people_write_it() {
        for typed in ["1-0", "1 – 0", "1:0", "“1−0”", "White", "white wins."] {
            assert_eq!(score(typed), Some(Some(Color::White)), "{typed}");
        }
        for typed in ["0-1", "0—1", "BLACK"] {
            assert_eq!(score(typed), Some(Some(Color::Black)), "{typed}");
        }
        for typed in ["½-½", "1/2-1/2", "1/2", "0.5-0.5", "0,5:0,5", "=", "Draw"] {
            assert_eq!(score(typed), Some(None), "{typed}");
        }
        for typed in ["", "1", "1-1", "0-0", "1-½", "win", "*"] {
            assert_eq!(score(typed), None, "{typed}");
        }
    }
}

//! What tournaments, ladders and matches share: their states, names, questions and news.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use serde::Serialize;

use crate::identity::{Place, Player};
use crate::protocol::{Button, Code, Message, Opt, Outcome, Result, Style, Text, text};
use crate::runtime::Call;

pub const CONFIRM: Opt<bool> = Opt::yes_no("confirm", "Do it without being asked again");
const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Open,
    Running,
    Finished,
    Cancelled,
}

impl State {
    const ALL: [Self; 4] = [Self::Open, Self::Running, Self::Finished, Self::Cancelled];

    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Running => "running",
            Self::Finished => "finished",
            Self::Cancelled => "cancelled",
        }
    }

    pub fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Cancelled)
    }

    /// Refuses unless it is one of the `wanted`. `command` and `id` name the event in a command.
    pub fn ensure(
        self,
        call: &Call,
        wanted: &[Self],
        title: Text,
        (command, id): (&str, i64),
    ) -> Result<()> {
        let (state, next) = match self {
            state if wanted.contains(&state) => return Ok(()),
            Self::Open => ("has not started", "start"),
            Self::Running => ("has already started", "show"),
            Self::Finished => ("is over", "show"),
            Self::Cancelled => ("was cancelled", "show"),
        };
        let code = call.stale_or(Code::NotAllowed);
        Err(code.because(text!(
            "{} {}, so nothing was changed. Try `/{} {} {}`.",
            title,
            state,
            command,
            next,
            id
        )))
    }
}

impl FromSql for State {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let name = value.as_str()?;
        let known = Self::ALL.into_iter().find(|state| state.name() == name);
        known.ok_or(FromSqlError::InvalidType)
    }
}

/// The name in `option`, which is empty if none was given.
pub fn read_name(call: &Call, option: Opt<String>) -> Result<String> {
    let name = Player::tidy(call.args.text(option).unwrap_or_default());
    if name.chars().count() > LONGEST_NAME {
        return Err(Code::Limit.because(text!(
            "A name has at most {} characters. Shorten it.",
            LONGEST_NAME
        )));
    }
    Ok(name)
}

/// Like [`ask_first`], for what cannot be undone.
pub fn confirmation(
    call: &Call,
    question: Option<Text>,
    button: impl Fn(&str, &str) -> Button,
) -> Option<Outcome> {
    ask_first(
        call,
        question.map(|it| it.and(" That cannot be undone.")),
        button,
    )
}

/// Asks `question` first, or says that nothing changed after a no. `None` means go ahead. `button`
/// makes a button for the same command from a label and some more options.
pub fn ask_first(
    call: &Call,
    question: Option<Text>,
    button: impl Fn(&str, &str) -> Button,
) -> Option<Outcome> {
    let buttons = [
        button("Confirm", "confirm:yes").style(Style::Yes),
        button("Don't", "confirm:no").style(Style::No),
    ];
    let message = match call.args.yes_no(CONFIRM) {
        Some(true) => return None,
        Some(false) => text!("Nothing was changed.").into(),
        None => Message::from(question?).buttons(buttons),
    };
    Some(Outcome::answer(message))
}

/// Posts `news` in an event's `place`, and tells the caller that it is `done` if they are elsewhere.
pub fn announce(
    call: &Call,
    (title, place): (Text, &Place),
    done: Text,
    news: impl Into<Message>,
) -> Outcome {
    let receipt = text!("{} {} is in {}", done, title, place.link());
    match place.is_same_as(&call.place) {
        true => Outcome::default().post(place.id, news),
        false => Outcome::answer(receipt).post(place.id, news),
    }
}

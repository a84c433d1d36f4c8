//! The grammar of a console line: who speaks, where, and what they say.

use std::time::Duration;

use crate::protocol::{Address, Code, Person, Refusal, Text, Venue, text};
use crate::time::{DAY, Moment, parse_length};

pub const LOBBY: &str = "console/lobby";
const LONGEST_WAIT: Duration = DAY.saturating_mul(3650);
const LONGEST_NAME: usize = 200;

pub enum ConsoleLine {
    User(UserLine),
    Admin(Person),
    Wait(Duration),
    /// Sets the simulated clock.
    Clock(Moment),
}

#[derive(Clone)]
pub struct UserLine {
    pub sender: Person,
    pub venue: Venue,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Command {
        text: String,
        file: Option<String>,
    },
    /// A button's label or id.
    Press(String),
}

impl UserLine {
    /// A placeholder for a line with no speaker, such as `/wait`.
    pub fn nobody() -> Self {
        Self {
            sender: Person::named(""),
            venue: venue(LOBBY),
            action: Action::Press(String::new()),
        }
    }

    pub fn is_nobody(&self) -> bool {
        self.sender.id.is_empty()
    }
}

/// The channel `community/name`, or the direct chat `dm/name`.
pub fn venue(channel: &str) -> Venue {
    let community = match channel.split_once('/') {
        Some(("dm", _)) | None => None,
        Some((community, _)) => Some(community),
    };
    let address = Address {
        community: community.map(str::to_owned),
        channel: channel.to_owned(),
        thread: None,
    };
    Venue {
        address,
        open: community.is_some(),
        small: community.is_none(),
        ..Venue::default()
    }
}

/// `None` for a blank line.
pub fn parse(typed: &str) -> Option<Result<ConsoleLine, Refusal>> {
    let typed = typed.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    (!typed.is_empty()).then(|| match typed.strip_prefix('/') {
        Some(directive) => parse_directive(directive),
        None => parse_user_line(typed).map(ConsoleLine::User),
    })
}

fn parse_directive(directive: &str) -> Result<ConsoleLine, Refusal> {
    let (name, rest) = directive
        .split_once(char::is_whitespace)
        .unwrap_or((directive, ""));
    match (name.to_lowercase().as_str(), rest.trim()) {
        ("admin", "") => Err(bad_argument(text!("Say who: `{}`", "/admin alice"))),
        ("admin", who) => Ok(ConsoleLine::Admin(Person::named(
            who.trim_start_matches('@'),
        ))),
        ("clock", time) => match time.parse::<jiff::Timestamp>() {
            Ok(time) => Ok(ConsoleLine::Clock(time.into())),
            Err(_) => Err(bad_argument(text!(
                "Say what the clock is to show: `{}`",
                "/clock 2027-01-04T12:00:00Z"
            ))),
        },
        ("wait", length) => match parse_length(length, None) {
            Some(length) if length <= LONGEST_WAIT => Ok(ConsoleLine::Wait(length)),
            _ => Err(bad_argument(text!(
                "Say how long, up to ten years: `{}` or `{}`",
                "/wait 3d",
                "/wait 90s"
            ))),
        },
        _ => Err(Refusal::new(
            Code::UnknownCommand,
            text!(
                "The console itself knows only `{}`, `{}` and `{}`. For the bot, say who speaks: \
                 `alice: help`",
                "/admin",
                "/wait",
                "/clock"
            ),
        )),
    }
}

fn parse_user_line(typed: &str) -> Result<UserLine, Refusal> {
    let no_speaker = || {
        bad_argument(text!(
            "Say who speaks, in one word and with a colon: `alice: {}`",
            Text::quoted(typed)
        ))
    };
    let (who, action) = typed.split_once([':', '：']).ok_or_else(no_speaker)?;
    let who = who.trim();
    let who = who.strip_prefix('@').unwrap_or(who);
    let (name, place) = who.rsplit_once('@').unwrap_or((who, LOBBY));
    let (name, place) = (name.trim(), place.trim().to_lowercase());
    if name.is_empty() || name.contains(char::is_whitespace) || who.len() > LONGEST_NAME {
        return Err(no_speaker());
    }
    let sender = Person::named(name);
    let channel = match place.split_once('/') {
        None if place == "dm" => format!("dm/{}", sender.id),
        None if !place.is_empty() => format!("{place}/lobby"),
        Some((community, channel)) if !["", "dm"].contains(&community) && !channel.is_empty() => {
            place
        }
        _ => {
            let advice = text!("Name the place like `alice@club/games:` or `alice@dm:`.");
            return Err(bad_argument(advice));
        }
    };

    Ok(UserLine {
        sender,
        venue: venue(&channel),
        action: parse_action(action.trim()),
    })
}

fn parse_action(typed: &str) -> Action {
    if let Some(button) = typed.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
        return Action::Press(button.trim().to_owned());
    }
    let (text, file) = match typed.split_once(" <") {
        Some((text, path)) if !path.contains('>') && !text.contains(['"', '{']) => (
            text,
            Some(path.trim().trim_matches(['"', '\'', '“', '”']).into()),
        ),
        _ => (typed, None),
    };
    Action::Command {
        text: text.into(),
        file,
    }
}

pub fn bad_argument(cause: Text) -> Refusal {
    Refusal::new(Code::BadArgument, cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_names_its_speaker_and_place() {
        let command = |text: &str, file: Option<&str>| Action::Command {
            text: text.into(),
            file: file.map(Into::into),
        };
        let check = |typed, id, channel| {
            let line = parse_user_line(typed).unwrap();
            assert_eq!(line.sender.id, id);
            assert_eq!(line.venue.address.channel, channel);
            line.action
        };
        let action = check("alice: move e4:d5", "alice", "console/lobby");
        assert_eq!(action, command("move e4:d5", None));
        let action = check("Alice@Club/Games :e4", "alice", "club/games");
        assert_eq!(action, command("e4", None));
        let action = check("alice@dm: [ Accept ]", "alice", "dm/alice");
        assert_eq!(action, Action::Press("Accept".into()));
        let action = check("bob: import < \"my games.pgn\"", "bob", "console/lobby");
        assert_eq!(action, command("import", Some("my games.pgn")));
        let action = check("bob: challenge <b>x</b>", "bob", "console/lobby");
        assert_eq!(action, command("challenge <b>x</b>", None));
    }

    #[test]
    fn nobody_can_speak_in_another_persons_direct_chat() {
        assert!(parse_user_line("mallory@dm/alice: games").is_err());
    }
}

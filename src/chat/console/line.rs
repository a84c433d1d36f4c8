//! The grammar of a console line: who speaks, where, and what they say.

use std::time::Duration;

use crate::protocol::{Address, Code, Person, Refusal, Text, Venue, text};
use crate::time::{DAY, parse_length};

const LOBBY: &str = "console/lobby";
const LONGEST_WAIT: Duration = DAY.saturating_mul(3650);
const LONGEST_NAME: usize = 200;

pub enum ConsoleLine {
    User(UserLine),
    Admin(Person),
    Wait(Duration),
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
    let community = channel
        .split_once('/')
        .map(|(community, _)| community)
        .filter(|&community| community != "dm");
    let address = Address {
        community: community.map(str::to_owned),
        channel: channel.to_owned(),
        thread: None,
    };
    Venue {
        address,
        open: community.is_some(),
        small: community.is_none(),
        missing_permissions: Vec::new(),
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
        ("admin", "") => Err(Refusal::new(
            Code::BadArgument,
            text!("Say who: `{}`", "/admin alice"),
        )),
        ("admin", who) => Ok(ConsoleLine::Admin(Person::named(
            who.trim_start_matches('@'),
        ))),
        ("wait", length) => parse_length(length, None)
            .filter(|&length| length <= LONGEST_WAIT)
            .map(ConsoleLine::Wait)
            .ok_or_else(|| {
                Refusal::new(
                    Code::BadArgument,
                    text!(
                        "Say how long, up to ten years: `{}` or `{}`",
                        "/wait 3d",
                        "/wait 90s"
                    ),
                )
            }),
        _ => Err(Refusal::new(
            Code::UnknownCommand,
            text!(
                "The console itself knows only `{}` and `{}`. For the bot, say who speaks: \
                 `alice: help`",
                "/admin",
                "/wait"
            ),
        )),
    }
}

fn parse_user_line(typed: &str) -> Result<UserLine, Refusal> {
    let no_speaker = || {
        Refusal::new(
            Code::BadArgument,
            text!(
                "Say who speaks, in one word and with a colon: `alice: {}`",
                Text::quoted(typed)
            ),
        )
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
            return Err(Refusal::new(
                Code::BadArgument,
                text!("Name the place like `alice@club/games:` or `alice@dm:`."),
            ));
        }
    };

    let action = action.trim();
    let action = match action
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
    {
        Some(button) => Action::Press(button.trim().to_owned()),
        None => match action
            .split_once(" <")
            .filter(|(command, path)| !path.contains('>') && !command.contains(['"', '{']))
        {
            Some((text, path)) => Action::Command {
                text: text.into(),
                file: Some(path.trim().trim_matches(['"', '\'', '“', '”']).into()),
            },
            None => Action::Command {
                text: action.into(),
                file: None,
            },
        },
    };
    Ok(UserLine {
        sender,
        venue: venue(&channel),
        action,
    })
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
        for (typed, id, channel, action) in [
            (
                "alice: move e4:d5",
                "alice",
                "console/lobby",
                command("move e4:d5", None),
            ),
            (
                "Alice@Club/Games :e4",
                "alice",
                "club/games",
                command("e4", None),
            ),
            (
                "alice@dm: [ Accept ]",
                "alice",
                "dm/alice",
                Action::Press("Accept".into()),
            ),
            (
                "bob: import < \"my games.pgn\"",
                "bob",
                "console/lobby",
                command("import", Some("my games.pgn")),
            ),
            (
                "bob: challenge <b>x</b>",
                "bob",
                "console/lobby",
                command("challenge <b>x</b>", None),
            ),
        ] {
            let user_line = parse_user_line(typed).unwrap();
            assert_eq!(
                (
                    user_line.sender.id.as_str(),
                    user_line.venue.address.channel.as_str(),
                    user_line.action
                ),
                (id, channel, action)
            );
        }
    }

    #[test]
    fn nobody_can_speak_in_another_persons_direct_chat() {
        assert!(parse_user_line("mallory@dm/alice: games").is_err());
    }
}

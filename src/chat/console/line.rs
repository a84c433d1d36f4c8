//! The grammar of a console line: who speaks, where, and what they say.

use std::time::Duration;

use crate::protocol::{Address, Code, Person, Refusal, Text, Venue, text};
use crate::time::{DAY, parse_length};

const LOBBY: &str = "console/lobby";
const LONGEST_WAIT: Duration = DAY.saturating_mul(3650);
const LONGEST_NAME: usize = 200;

pub enum Line {
    Speech(Speech),
    Admin(Person),
    Wait(Duration),
}

#[derive(Clone)]
pub struct Speech {
    pub sender: Person,
    pub venue: Venue,
    pub said: Said,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Said {
    Command {
        text: String,
        file: Option<String>,
    },
    /// A button's label or id.
    Press(String),
}

impl Speech {
    /// Stands in for the speaker of a line that has none.
    pub fn nobody() -> Self {
        Self {
            sender: Person::named(""),
            venue: venue(LOBBY),
            said: Said::Press(String::new()),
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
pub fn parse(typed: &str) -> Option<Result<Line, Refusal>> {
    let typed = typed.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    (!typed.is_empty()).then(|| match typed.strip_prefix('/') {
        Some(directive) => direct(directive),
        None => speech(typed).map(Line::Speech),
    })
}

fn direct(directive: &str) -> Result<Line, Refusal> {
    let (name, rest) = directive
        .split_once(char::is_whitespace)
        .unwrap_or((directive, ""));
    match (name.to_lowercase().as_str(), rest.trim()) {
        ("admin", "") => Err(Refusal::new(
            Code::BadArgument,
            text!("Say who: `{}`", "/admin alice"),
        )),
        ("admin", name) => Ok(Line::Admin(Person::named(name.trim_start_matches('@')))),
        ("wait", length) => parse_length(length, None)
            .filter(|&length| length <= LONGEST_WAIT)
            .map(Line::Wait)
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

fn speech(typed: &str) -> Result<Speech, Refusal> {
    let nameless = || {
        Refusal::new(
            Code::BadArgument,
            text!(
                "Say who speaks, in one word and with a colon: `alice: {}`",
                Text::quoted(typed)
            ),
        )
    };
    let (who, said) = typed.split_once([':', '：']).ok_or_else(nameless)?;
    let who = who.trim();
    let who = who.strip_prefix('@').unwrap_or(who);
    let (name, place) = who.rsplit_once('@').unwrap_or((who, LOBBY));
    let (name, place) = (name.trim(), place.trim().to_lowercase());
    if name.is_empty() || name.contains(char::is_whitespace) || who.len() > LONGEST_NAME {
        return Err(nameless());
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

    let said = said.trim();
    let said = match said
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
    {
        Some(button) => Said::Press(button.trim().to_owned()),
        None => match said
            .split_once(" <")
            .filter(|(command, path)| !path.contains('>') && !command.contains(['"', '{']))
        {
            Some((text, path)) => Said::Command {
                text: text.into(),
                file: Some(path.trim().trim_matches(['"', '\'', '“', '”']).into()),
            },
            None => Said::Command {
                text: said.into(),
                file: None,
            },
        },
    };
    Ok(Speech {
        sender,
        venue: venue(&channel),
        said,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_names_its_speaker_and_place() {
        let command = |text: &str, file: Option<&str>| Said::Command {
            text: text.into(),
            file: file.map(Into::into),
        };
        for (typed, id, channel, said) in [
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
                Said::Press("Accept".into()),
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
            let speech = speech(typed).unwrap();
            assert_eq!(
                (
                    speech.sender.id.as_str(),
                    speech.venue.address.channel.as_str(),
                    speech.said
                ),
                (id, channel, said)
            );
        }
    }

    #[test]
    fn nobody_can_speak_in_another_persons_direct_chat() {
        assert!(speech("mallory@dm/alice: games").is_err());
    }
}

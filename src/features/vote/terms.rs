//! What `vote start` asks for, in its options or in the words that follow it.

use std::time::Duration;

use rand::Rng;

use super::round::LONGEST_SILENCE;
use crate::chess::Color;
use crate::engine::Level;
use crate::features::computer;
use crate::protocol::{Code, Person, Result, Text, text};
use crate::runtime::Call;
use crate::time::{HOUR, SECOND, in_words, parse_length};

const USUAL_ROUND: Duration = HOUR;
const SHORTEST_ROUND: Duration = SECOND.saturating_mul(30);

/// Words that only lead up to a value.
const LINKS: [&str; 8] = [
    "vs", "vs.", "against", "as", "level", "color", "colour", "time",
];

pub struct Terms {
    pub opponent: Opponent,
    /// The channel's side.
    pub color: Color,
    /// How long a round lasts.
    pub length: Duration,
}

pub enum Opponent {
    Computer(Level),
    Person(Person),
}

impl Terms {
    /// `words` are those after `start`, such as `vs bob as black 10 minutes`.
    pub fn read(call: &Call, words: &str) -> Result<Self> {
        let option = |key| call.args.text(key).map(str::to_owned);
        let (mut level, mut color, mut time) = (option("level"), option("color"), option("time"));
        let mut name = Vec::new();
        let mut words = words.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let is_length = |typed: &str| parse_length(typed, None).is_some();
            if let Some(unit) =
                words.next_if(|unit| is_length(&format!("{word} {unit}")) && !is_length(unit))
            {
                time = Some(format!("{word} {unit}"));
            } else if is_length(word) {
                time = Some(word.into());
            } else if word.parse::<u8>().is_ok() {
                level = Some(word.into());
            } else if ["white", "black", "random"].contains(&word) {
                color = Some(word.into());
            } else if !LINKS.contains(&&*word.to_lowercase()) {
                name.push(word);
            }
        }
        let named = person(call, &name.join(" "))?;
        Ok(Self {
            opponent: match computer::or_person(named.as_ref(), level.as_deref())? {
                Some(person) => Opponent::Person(person.clone()),
                None => Opponent::Computer(computer::level(level.as_deref())?),
            },
            color: match color.as_deref() {
                Some("black") => Color::Black,
                Some("random") => Color::ALL[rand::rng().random_range(0..2)],
                _ => Color::White,
            },
            length: time.as_deref().map_or(Ok(USUAL_ROUND), round_length)?,
        })
    }
}

fn person(call: &Call, name: &str) -> Result<Option<Person>> {
    Ok(match name {
        "" => call.args.person("opponent").cloned(),
        "me" => call.player.accounts.first().map(|account| Person {
            id: account.key.clone(),
            name: account.name.clone(),
            bot: false,
        }),
        name => Some(call.people.find(name)?),
    })
}

fn round_length(typed: &str) -> Result<Duration> {
    let length = parse_length(typed, None);
    (length.filter(|length| (SHORTEST_ROUND..=LONGEST_SILENCE).contains(length))).ok_or_else(|| {
        Code::BadArgument.because(text!(
            "A round lasts from {} to {}, and `{}` is not such a length. Try `time:10m` or \
             `time:1d`.",
            in_words(SHORTEST_ROUND),
            in_words(LONGEST_SILENCE),
            Text::quoted(typed)
        ))
    })
}

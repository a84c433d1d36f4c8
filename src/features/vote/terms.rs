//! What `vote start` asks for, in its options or in the words that follow it.

use std::time::Duration;

use rand::Rng;

use super::round::LONGEST_SILENCE;
use crate::chess::Color;
use crate::engine::Level;
use crate::games::computer;
use crate::protocol::{Code, Person, Result, Text, text};
use crate::runtime::Call;
use crate::time::{HOUR, SECOND, in_words, parse_length};

const USUAL_ROUND: Duration = HOUR;
const SHORTEST_ROUND: Duration = SECOND.saturating_mul(30);

/// Words that only lead up to a value.
const LINKS: [&str; 5] = ["vs", "vs.", "against", "level", "time"];
const COLOR_LINKS: [&str; 3] = ["as", "color", "colour"];
pub const COLORS: [&str; 3] = ["white", "black", "random"];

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
        let (mut level, mut color) = (None, None);
        let (mut time, mut name, mut after_link) = (Vec::new(), Vec::new(), false);
        let is_length = |typed: &str| parse_length(typed, None).is_some();
        let mut words = words.split_whitespace().peekable();
        while let Some(whole) = words.next() {
            let word = whole.trim_end_matches(',');
            let is_among = |list: &[&str]| list.iter().any(|it| it.eq_ignore_ascii_case(word));
            // With a capital and nothing to lead up to it, White may be somebody's name.
            let is_color = |color: &&str| *color == word || after_link && is_among(&[*color]);
            let is_unit = |unit: &&str| is_length(&format!("{word} {unit}")) && !is_length(unit);
            if let Some(unit) = words.next_if(is_unit) {
                time.extend([word, unit]);
            } else if is_length(word) {
                time.push(word);
            } else if word.parse::<u8>().is_ok() {
                level = Some(word);
            } else if let Some(named) = COLORS.into_iter().find(is_color) {
                color = Some(named);
            } else if !is_among(&LINKS) && !is_among(&COLOR_LINKS) {
                name.push(whole);
            }
            after_link = is_among(&COLOR_LINKS);
        }
        let time = (!time.is_empty()).then(|| time.join(" "));
        let [time, level, color] = [
            ("time", time.as_deref()),
            ("level", level),
            ("color", color),
        ]
        .map(|(key, bare)| call.args.text(key).or(bare));
        let named = person(call, &name.join(" "))?;
        Ok(Self {
            opponent: match computer::or_person(named.as_ref(), level)? {
                Some(person) => Opponent::Person(person.clone()),
                None => Opponent::Computer(computer::level(level)?),
            },
            color: match color {
                Some("black") => Color::Black,
                Some("random") => Color::ALL[rand::rng().random_range(0..2)],
                _ => Color::White,
            },
            length: time.map_or(Ok(USUAL_ROUND), round_length)?,
        })
    }
}

fn person(call: &Call, name: &str) -> Result<Option<Person>> {
    Ok(match name.trim_end_matches(',').to_lowercase().as_str() {
        "" => call.args.person("opponent").cloned(),
        "me" => call.player.accounts.first().map(|account| Person {
            id: account.key.clone(),
            name: account.name.clone(),
            bot: false,
        }),
        _ => Some(call.people.find(name)?),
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

#[cfg(test)]
mod tests {
    use crate::testing::Bot;

    fn first_post(words: &str) -> String {
        let bot = Bot::new();
        bot.ok("ann", &format!("vote start {words}"));
        bot.posts().remove(0)
    }

    #[test]
    fn terms_read_the_same_however_they_are_written() {
        let expected = first_post("opponent:bob color:black time:90m");
        assert!(
            expected.starts_with("ann asks bob to play White"),
            "{expected}"
        );
        for words in [
            "bob black 90m",
            "vs bob, as Black, 90 minutes",
            "Against bob Colour BLACK 1 hour 30 minutes",
            "1h 30m, black, bob",
        ] {
            assert_eq!(first_post(words), expected, "{words}");
        }
    }

    #[test]
    fn me_is_the_caller_and_a_capital_alone_makes_a_name() {
        assert!(first_post("Me, as Black").contains("ann has White"));
        assert!(first_post("vs Black").starts_with("ann asks Black to play"));
    }
}

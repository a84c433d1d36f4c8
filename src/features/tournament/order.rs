//! What `tournament` was asked to do: its action, and the words typed after that with no key.

use super::SPEC;
use super::action::{Action, unknown};
use super::export::FileKind;
use super::format::Format;
use crate::game::Control;
use crate::protocol::{Code, Person, Result, Text, closest, text};
use crate::runtime::Call;

#[derive(Debug, Default, PartialEq)]
pub struct Order {
    pub action: Action,
    /// What to call a new one, or part of the name of the one that is meant.
    pub name: Option<String>,
    pub number: Option<i64>,
    pub format: Option<Format>,
    pub time: Option<String>,
    pub rated: Option<bool>,
    pub rounds: Option<i64>,
    /// The one whose pairings are wanted.
    pub round: Option<i64>,
    /// Whom to withdraw, if not the caller.
    pub player: Option<Person>,
    pub file: FileKind,
}

impl Order {
    /// An option with a key overrules a word without one.
    pub fn read(call: &Call) -> Result<Self> {
        let args = &call.args;
        let mut order = Self::of_words(args.text("action").unwrap_or_default())?;
        if let Some(key) = args.keys().find(|key| !order.action.takes(key)) {
            let slip = key == "round" && order.action.takes("rounds");
            let others = (Action::ALL.into_iter().filter(|action| action.takes(key)))
                .map(|action| text!("`/tournament {}`", action.name()));
            return Err(Code::BadArgument.because(text!(
                "`{}:` is not for `/tournament {}`. It goes with {}.{}",
                key,
                order.action.name(),
                Text::list(others, "or"),
                slip.then(|| text!(" Did you mean `rounds:`?"))
            )));
        }
        match args.text("format") {
            Some(typed) if order.action == Action::Export => order.file = FileKind::read(typed)?,
            Some(typed) => order.format = Some(Format::read(typed)?),
            None => {}
        }
        Ok(Self {
            name: args.text("name").map(Into::into).or(order.name),
            number: args.number("number").or(order.number),
            time: args.text("time").map(Into::into).or(order.time),
            rated: args.yes_no("rated").or(order.rated),
            rounds: args.number("rounds").or(order.rounds),
            round: args.number("round").or(order.round),
            player: args.person("player").cloned(),
            ..order
        })
    }

    pub fn is_export(call: &Call) -> bool {
        let typed = Self::of_words(call.args.text("action").unwrap_or_default());
        typed.is_ok_and(|order| order.action == Action::Export)
    }

    fn of_words(typed: &str) -> Result<Self> {
        // `round robin` is a format that lacks its `create`, and no request for a round.
        let head = Vec::from_iter(typed.split_whitespace().take(2)).join(" ");
        if Format::spelt(&head, false).is_some() {
            return Err(unknown(&head, &head));
        }
        let (mut order, mut words) = (Self::default(), Vec::from_iter(typed.split_whitespace()));
        if words
            .first()
            .is_some_and(|word| FileKind::read(word).is_ok())
        {
            order.action = Action::Export;
        } else if let Some(&first) = words.first().filter(|word| number(word).is_none()) {
            order.action = Action::named(first).ok_or_else(|| unknown(first, typed))?;
            if order.action == Action::Pairings {
                order.round = take_round(&mut words);
            }
            // In `round 2`, the action's word has gone with its number.
            if words.first() == Some(&first) {
                words.remove(0);
            }
        }
        if let Some((key, _)) = words.iter().find_map(|word| as_option(word)) {
            let near = closest(key, SPEC.options.iter().map(|option| option.key));
            let advice = near.map_or_else(
                || text!("`/help tournament` lists them."),
                |near| text!("Did you mean `{}:`?", near),
            );
            let cause = text!("`tournament` has no option `{}`.", Text::quoted(key));
            return Err(Code::BadArgument.because(Text::join([cause, advice], " ")));
        }
        match order.action {
            Action::Create => order.take_rules(&mut words),
            Action::Export => {
                let file = take(&mut words, |word| FileKind::read(word).ok());
                order.file = file.unwrap_or_default();
            }
            _ => {}
        }
        let rest = words.join(" ");
        order.number = number(&rest).filter(|_| order.action != Action::Create);
        let name = rest.trim_matches(['"', '“', '”']);
        order.name = (!name.is_empty() && order.number.is_none()).then(|| name.into());
        Ok(order)
    }

    /// Takes the rules out of `double round robin 10+5 Winter Cup`, and leaves the name.
    fn take_rules(&mut self, words: &mut Vec<&str>) {
        self.rounds = take_rounds(words);
        self.time = take(words, |word| {
            let is_control = word.contains('+') || matches!(Control::parse(word), Ok(Some(_)));
            (is_control && word.starts_with(char::is_numeric)).then(|| word.into())
        });
        self.rated = take(words, rated);
        let spans = (1..=words.len().min(3))
            .rev()
            .flat_map(|length| (0..=words.len() - length).map(move |start| start..start + length));
        // A slip is forgiven only where it cannot be part of a name.
        let found = { spans }.find_map(|span| {
            let slips = span.len() == words.len() && span.len() == 1;
            Some((Format::spelt(&words[span.clone()].concat(), slips)?, span))
        });
        if let Some((format, span)) = found {
            self.format = Some(format);
            // "Winter Swiss" is a name as well as a format.
            if span.start == 0 {
                words.drain(span);
            }
        }
        // With a capital it is a rule all the same, but stays in a name such as "Casual Cup".
        if self.rated.is_none() {
            self.rated = words.iter().find_map(|word| rated(&word.to_lowercase()));
            if self.rated.is_some() && words.len() == 1 {
                words.clear();
            }
        }
    }
}

/// Removes the first word that `read` can make something of.
fn take<T>(words: &mut Vec<&str>, read: impl Fn(&str) -> Option<T>) -> Option<T> {
    let mut readings = words.iter().enumerate();
    let (index, value) = readings.find_map(|(index, word)| Some((index, read(word)?)))?;
    words.remove(index);
    Some(value)
}

/// Removes `5 rounds` or `1 round`, but not the start of `1 round robin`.
fn take_rounds(words: &mut Vec<&str>) -> Option<i64> {
    let is = |at: usize, word| {
        words
            .get(at)
            .is_some_and(|it| it.eq_ignore_ascii_case(word))
    };
    let (at, rounds) = words.iter().enumerate().find_map(|(at, word)| {
        let rounds = word.parse().ok()?;
        let is_one = rounds == 1 && is(at + 1, "round") && !is(at + 2, "robin");
        (is_one || is(at + 1, "rounds")).then_some((at, rounds))
    })?;
    words.drain(at..at + 2);
    Some(rounds)
}

/// Removes `round 2`.
fn take_round(words: &mut Vec<&str>) -> Option<i64> {
    let (at, round) = words.windows(2).enumerate().find_map(|(at, pair)| {
        let round = number(pair[1]).filter(|_| pair[0].eq_ignore_ascii_case("round"))?;
        Some((at, round))
    })?;
    words.drain(at..at + 2);
    Some(round)
}

fn rated(word: &str) -> Option<bool> {
    match word {
        "rated" => Some(true),
        "unrated" | "casual" => Some(false),
        _ => None,
    }
}

fn number(word: &str) -> Option<i64> {
    word.trim_start_matches('#').parse().ok()
}

fn as_option(word: &str) -> Option<(&str, &str)> {
    word.split_once(':').filter(|(key, value)| {
        !key.is_empty() && !value.is_empty() && key.chars().all(char::is_alphabetic)
    })
}

#[cfg(test)]
mod tests;

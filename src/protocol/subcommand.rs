//! Choosing a subcommand by the words of a main argument, and giving the other words to its options.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use super::args::accepted;
use super::parse::{no_such_option, stray_key, unexpected};
use super::spelling::choose;
use super::words::{bare, is_number};
use super::{
    Code, Found, Kind, OptSpec, Refusal, Result, Spec, Text, Value, Values, did_you_mean, text,
};

/// The most words after a subcommand. Finding a value takes time for each pair of them.
const MOST_WORDS: usize = 128;
const MOST_BYTES: usize = 2 << 10;

/// The subcommand that `values` ask for, or else `command` itself, and the values for it.
///
/// A command with a handler of its own keeps any words that do not wholly fit a subcommand, so
/// `note clear the h-file` is a note. A group refuses them.
pub fn select<H>(command: &Spec<H>, mut values: Values) -> Result<(&Spec<H>, Values), Refusal> {
    let key = command.main.map_or("", |main| main.key);
    // A main argument that is given twice is left for `Args::check` to refuse.
    if command.subcommands.is_empty() || values.keys().filter(|&it| it == key).count() > 1 {
        return Ok((command, values));
    }
    let is_given = |option: &OptSpec| values.has(option.key);
    let is_chosen = |it: &&Spec<H>| it.chosen_by_options && it.options.iter().any(is_given);
    if let Some(subcommand) = command.subcommands.iter().find(is_chosen) {
        return Ok((subcommand, values));
    }
    let typed = values.text(key).unwrap_or_default().to_owned();
    let typed = match command.is_group() {
        true => &typed,
        false => typed.trim_end_matches(command.ignored_punctuation),
    };
    let mut words = Vec::from_iter(typed.split_whitespace());
    let mut named = named_by(command, &words);
    let starts_with = |lead: &OptSpec| named.is_empty() && (lead.recognises)(&first_of(&words));
    if let Some(lead) = command.lead.filter(starts_with) {
        named = named_by(command, &words[1..]);
        if named.is_empty() && command.is_group() {
            // The words are a name that begins with a number.
            named = named_by(command, &[]);
        } else {
            let value = Value::Text(bare(words.remove(0)));
            values.set(key, words.join(" "));
            if !(command.keys_overrule && values.has(lead.key)) {
                values.push(lead.key, value);
            }
        }
    }
    for (subcommand, verb_length) in named {
        let takes = |key: &str| accepted(command, subcommand).any(|option| option.key == key);
        match place(command, subcommand, &words, verb_length, values.clone()) {
            placed if command.is_group() => return Ok((subcommand, placed?)),
            Ok(placed) if placed.keys().all(takes) => return Ok((subcommand, placed)),
            _ => {}
        }
    }
    match command.is_group() {
        true => Err(unknown(command, words.first().unwrap_or(&""))),
        false => Ok((command, values)),
    }
}

fn first_of(words: &[&str]) -> String {
    bare(words.first().unwrap_or(&""))
}

/// The subcommands with whose name or alias `words` begin, and how many words that takes. The
/// longest come first.
fn named_by<'a, H>(command: &'a Spec<H>, words: &[&str]) -> Vec<(&'a Spec<H>, usize)> {
    // Elsewhere the words may be a note or a remark, and `stop?` is not `stop`.
    let plain = if command.is_group() {
        bare
    } else {
        str::to_lowercase
    };
    let mut named = Vec::new();
    for subcommand in command.subcommands {
        for name in [subcommand.verb()].iter().chain(subcommand.aliases) {
            let name = Vec::from_iter(name.split_whitespace());
            let start = words.iter().take(name.len().max(1));
            if start.copied().map(plain).eq(name.iter().copied()) {
                named.push((subcommand, name.len()));
            }
        }
    }
    named.sort_by_key(|&(_, length)| Reverse(length));
    named
}

/// Lets each option in turn take its words, and gives what is left to the main argument.
fn place<H>(
    command: &Spec<H>,
    subcommand: &Spec<H>,
    words: &[&str],
    verb_length: usize,
    mut values: Values,
) -> Result<Values, Refusal> {
    if words.len() > MOST_WORDS || words.concat().len() > MOST_BYTES {
        let cause = text!(
            "`/{}` takes at most {} words and {} KB. Shorten it.",
            subcommand.name,
            MOST_WORDS,
            MOST_BYTES >> 10
        );
        return Err(Refusal::new(Code::Limit, cause));
    }
    let shared = command.options.iter().filter(|it| it.finder.is_some());
    let options = Vec::from_iter(shared.chain(subcommand.options));
    // A verb may also begin a value, as in `tournament round 2` and `tournament csv`.
    let takes_verb = |option: &&OptSpec| match option.kind {
        _ if option.finder.is_some() => false,
        Kind::Choice(_) if option.cues.contains(&&*first_of(words)) => true,
        _ => find(option, words).is_some_and(|it| it.used.start == 0),
    };
    let skipped = if options.iter().any(takes_verb) {
        0
    } else {
        verb_length
    };
    let mut words = words[skipped..].to_vec();

    let keyed = values.clone();
    let is_overruled = |key| command.keys_overrule && keyed.has(key);
    for option in options {
        if (is_overruled(option.key) || !values.has(option.key))
            && let Some(found) = find(option, &words)
        {
            words.drain(found.used);
            if !values.has(option.key) {
                values.push(option.key, Value::Text(found.value));
            }
        }
    }
    words.retain(|word| !subcommand.fillers.contains(&&*bare(word)));
    let rest = words.join(" ");
    if rest.is_empty() {
        return Ok(values);
    }
    if let Some(key) = stray_key(&rest).filter(|_| command.is_group()) {
        return Err(no_such_option(subcommand, key));
    }
    match subcommand.main {
        Some(main) if is_overruled(main.key) => {}
        Some(main) if !values.has(main.key) => {
            values.set(main.key, rest.trim_matches(['"', '“', '”']).into())
        }
        _ => return Err(unexpected(subcommand, &rest)),
    }
    Ok(values)
}

/// Where `option`'s value stands: by its finder, or after a cue, or as a word that it recognises.
fn find(option: &OptSpec, words: &[&str]) -> Option<Found> {
    if let Some(finder) = option.finder {
        return finder(words);
    }
    let after_cue = |(at, pair): (usize, &[&str])| {
        let end = match option.kind {
            _ if !option.cues.contains(&&*bare(pair[0])) => return None,
            Kind::Number if !is_number(&bare(pair[1])) => return None,
            Kind::Choice(choices) if choose(choices, &bare(pair[1])).is_none() => return None,
            Kind::Text => words.len(),
            _ => at + 2,
        };
        Some(Found::new(at..end, words[at + 1..end].join(" ")))
    };
    (words.windows(2).enumerate().find_map(after_cue))
        .or_else(|| Found::phrase(words, 1, option.recognises))
}

fn unknown<H>(command: &Spec<H>, word: &str) -> Refusal {
    let advice = did_you_mean(word, command.listed()).unwrap_or_else(|| {
        let verbs = command.listed().map(|it| text!("`{}`", it.verb()));
        text!("Choose {}.", Text::list(verbs, "or"))
    });
    let cause = text!(
        "`{}` is not something that `/{}` does. {}",
        Text::quoted(word),
        command.name,
        advice
    );
    Refusal::new(Code::BadArgument, cause)
}

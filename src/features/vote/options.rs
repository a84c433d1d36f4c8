//! The options of `vote start`.

use std::time::Duration;

use super::round::LONGEST_SILENCE;
use crate::chess::Color;
use crate::games::computer;
use crate::protocol::words::bare;
use crate::protocol::{Code, Found, Opt, OptSpec, Person, Result, Text, text};
use crate::runtime::Call;
use crate::time::{HOUR, SECOND, in_words, parse_length};

const USUAL_ROUND: Duration = HOUR;
const SHORTEST_ROUND: Duration = SECOND.saturating_mul(30);

pub const OPPONENT: Opt<Person> = Opt::person(
    "opponent",
    "With start: whom the channel plays, which may be you; the computer by default",
);
pub const LEVEL: Opt<String> = computer::LEVEL.recognised_by(|word| {
    word.trim_end_matches(',').parse::<u8>().is_ok() || (computer::LEVEL.spec.recognises)(word)
});
const COLORS: &[&str] = &["white", "black", "random"];
/// With a capital and no cue, White may be somebody's name.
const COLOR: Opt<String> = Opt::choice(
    "color",
    COLORS,
    "With start: the channel's side; White by default",
)
.cued_by(&["as", "color", "colour"])
.recognised_by(|word| COLORS.contains(&word.trim_end_matches(',')));
const TIME: Opt<String> = Opt::text(
    "time",
    "With start: how long each round lasts, from 30s to 7d; 1h by default",
)
.found_by(|words| Found::phrase(words, 8, |it| parse_length(it, None).is_some()));
/// The caller is the opponent.
const ME: Opt<bool> = Opt::yes_no("me", "").hidden().found_by(|words| {
    let others = words.iter().filter(|it| !FILLERS.contains(&&*bare(it)));
    let is_me = others.map(|word| bare(word)).eq(["me"]);
    is_me.then(|| Found::new(0..words.len(), "yes"))
});

pub const OPTIONS: &[OptSpec] = &[TIME.spec, LEVEL.spec, COLOR.spec, ME.spec];
pub const FILLERS: &[&str] = &["vs", "against", "level", "time", "as", "color", "colour"];

/// The channel's side.
pub fn color(call: &Call) -> Color {
    match call.args.text(COLOR) {
        Some("black") => Color::Black,
        Some("random") => Color::ALL[rand::random_range(0..2)],
        _ => Color::White,
    }
}

pub fn opponent(call: &Call) -> Option<Person> {
    match call.args.is_yes(ME) {
        true => call.player.accounts.first().map(|account| Person {
            id: account.key.clone(),
            name: account.name.clone(),
            username: None,
            nickname: None,
            bot: false,
        }),
        false => call.args.person(OPPONENT).cloned(),
    }
}

pub fn round_length(call: &Call) -> Result<Duration> {
    let Some(typed) = call.args.text(TIME) else {
        return Ok(USUAL_ROUND);
    };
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

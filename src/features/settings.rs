//! `settings`: each player's own choices.

use crate::chess::notation::Letters;
use crate::chess::{Color, Line, Position};
use crate::club::defaults;
use crate::club::preferences::{self, Preferences, Reminders, digest_hour};
use crate::games::progress;
use crate::identity::Place;
use crate::protocol::{Code, Message, Opt, OptSpec, Outcome, Result, Text, capitalised, text};
use crate::runtime::{Call, Command, Context, Feature, Section, Suggestion};

pub const FEATURE: Feature = Feature {
    section: Section::You,
    commands: &[COMMAND],
    suggesters: &[("timezone", suggest_zones)],
    after_command: Some(offer_language),
    ..Feature::NONE
};

const COMMAND: Command = Command::new(
    "settings",
    "Show or change how boards, moves and reminders reach you",
    run,
)
.options(&[
    THEME.spec,
    NOTATION.spec,
    LANGUAGE.spec,
    COORDINATES.spec,
    CONFIRM.spec,
    REMINDERS.spec,
    TIMEZONE.spec,
    QUIET.spec,
    DESCRIBE.spec,
]);

const THEME: Opt<String> = Opt::choice(
    "theme",
    &["brown", "green", "blue", "purple", "high-contrast"],
    "The board's colours",
);
const NOTATION: Opt<String> = Opt::choice(
    "notation",
    &["san", "figurine", "descriptive"],
    "How moves are shown to you: Nf3, ♘f3 or N-KB3",
);
const LANGUAGE: Opt<String> = Opt::choice(
    "language",
    &Letters::NAMES,
    "The language of the piece letters and words in your moves",
)
.aliased(|word| Letters::named(word).map(Letters::name));
const COORDINATES: Opt<String> = Opt::choice(
    "coordinates",
    &["algebraic", "descriptive"],
    "The labels round your board",
);
const CONFIRM: Opt<bool> = Opt::yes_no("confirm", "Ask before each of your moves is sent");
const REMINDERS: Opt<String> = Opt::choice(
    "reminders",
    &["channel", "dm", "digest", "none"],
    "Where you hear that time is running short; a digest is one direct message a day",
);
const TIMEZONE: Opt<String> =
    Opt::text("timezone", "Such as Europe/Berlin, New York or UTC+2").suggested();
const QUIET: Opt<String> = Opt::text("quiet", "Hours with no reminders, such as 22-8, or none");
const DESCRIBE: Opt<bool> = Opt::yes_no(
    "describe",
    "On Matrix, list the pieces in words with each board, for a screen reader",
);

/// As many as Discord shows.
const MOST_SUGGESTED: usize = 25;

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut prefs = Preferences::load(cx, call.player.id)?;
    let mut changed = Vec::new();
    for option @ OptSpec { key, .. } in COMMAND.options {
        let Some(typed) = call.args.as_typed(option) else {
            continue;
        };
        let refuse = |cause| Code::BadArgument.because(cause);
        prefs.set(key, &typed).map_err(refuse)?;
        prefs.save(cx, call.player.id, key)?;
        changed.push(*key);
    }
    let setting = |key: &str| text!("`{}:{}`", key, prefs.get(key));
    if changed.is_empty() {
        let line = |option: &OptSpec| text!("{} {}", setting(option.key), option.summary);
        let text = text!(
            "*Your settings*\n{}\nTo change one: `/settings theme:green`",
            Text::join(COMMAND.options.iter().map(line), "\n")
        );
        return Ok(Outcome::answer(Message::from(text).secret_if(true)));
    }

    let saved = Text::list(changed.iter().map(|key| setting(key)), "and");
    let mut answer = Message::from(text!("Saved: {}.", saved));
    let touched = |keys: &[&str]| keys.iter().any(|key| changed.contains(key));
    if touched(&["theme", "coordinates"]) {
        let start = Line::new(Position::start());
        answer = answer.scene(
            prefs
                .scene(&start, Color::White)
                .with_headline("Your boards will look like this"),
        );
    }
    let mut outcome = Outcome::answer(answer);
    if touched(&["reminders"]) {
        outcome = outcome.then(try_direct_messages(cx, call, &prefs)?);
    }
    if touched(&["reminders", "timezone", "quiet"]) {
        outcome = outcome.then(progress::reset_timers(cx, call.player.id, None)?);
    }
    Ok(outcome)
}

/// Once, with an answer about a game: the language of the caller's app, or else their community's.
fn offer_language(cx: &Context, call: &Call) -> Result<Option<Text>> {
    if call.concerned.is_none() {
        return Ok(None);
    }
    let is_foreign = |letters: &Letters| *letters != Letters::English;
    let letters = match call
        .locale
        .as_deref()
        .and_then(Letters::named)
        .filter(is_foreign)
    {
        Some(own) => own,
        None => defaults::language(cx, &call.place)?,
    };
    if !is_foreign(&letters) || !preferences::note_language_offer(cx, call.player.id)? {
        return Ok(None);
    }
    Ok(Some(text!(
        "To type and read your moves with {} letters ({}) and words: `/settings language:{}`",
        capitalised(letters.name()),
        letters.written().join(" "),
        letters.name()
    )))
}

fn suggest_zones(_: &Context, _: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let typed = deunicode::deunicode(typed.trim())
        .to_lowercase()
        .replace(' ', "_");
    let names = jiff::tz::db().available().map(|name| name.to_string());
    let fitting = names.filter(|name| name.to_lowercase().contains(&typed));
    Ok(fitting
        .take(MOST_SUGGESTED)
        .map(Suggestion::plain)
        .collect())
}

/// Sends a first direct message to a player who has just asked for them, so that a refusal is
/// noticed before a reminder depends on it.
fn try_direct_messages(cx: &Context, call: &Call, prefs: &Preferences) -> Result<Outcome> {
    let greeting = match prefs.reminders {
        Reminders::Direct => text!("Your reminders will come here."),
        Reminders::Digest => text!(
            "Your digest will come here at {}, on days when a game waits for you.",
            digest_hour(prefs.quiet).strftime("%H:%M").to_string()
        ),
        Reminders::Channel | Reminders::None => return Ok(Outcome::default()),
    };
    let Some(place) = Place::direct_chat(cx.db, &call.player)? else {
        return Ok(Outcome::default());
    };
    Place::unpark(cx.db, place.id, cx.now)?;
    Ok(Outcome::default().post(place.id, greeting))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::Notation;
    use crate::protocol::{Kind, Platform, Request};
    use crate::render::Theme;
    use crate::testing::Room;

    #[test]
    fn the_language_of_an_app_is_offered_once_and_never_set() {
        let room = Room::new();
        let is_offered = |name, locale: &str| {
            let mut request = Request::typed(Platform::Matrix, room.now, name, "board");
            request.venue.locale = Some(locale.into());
            let answers = room.send(request).unwrap().answers;
            answers
                .iter()
                .any(|it| it.text.plain().contains("language:portuguese"))
        };
        room.say("bob", "settings language:english");
        let asked = [
            ("alice", "en-GB"),
            ("alice", "pt-BR"),
            ("alice", "pt-BR"),
            ("bob", "pt-BR"),
        ];
        assert_eq!(
            asked.map(|(name, locale)| is_offered(name, locale)),
            [false, true, false, false]
        );
        assert!(room.text("alice", "settings").contains("language:english"));
    }

    #[test]
    fn every_declared_choice_can_be_set_and_none_is_left_out() {
        let mut counts = Vec::new();
        for option in COMMAND.options {
            let Kind::Choice(choices) = option.kind else {
                continue;
            };
            for choice in choices {
                let mut prefs = Preferences::default();
                prefs.set(option.key, choice).unwrap();
                assert_eq!(prefs.get(option.key), *choice);
            }
            counts.push(choices.len());
        }
        assert_eq!(
            counts[..3],
            [Theme::ALL.len(), Notation::ALL.len(), Letters::ALL.len()]
        );
    }
}

//! `settings`: each player's own choices.

mod preferences;
mod quiet;
mod zone;

pub use preferences::{Preferences, Reminders};
pub use quiet::Quiet;

use super::{play, reminders};
use crate::chess::{Color, Line, Position};
use crate::db::Sql;
use crate::protocol::{
    AccountId, Code, Kind, Message, Opt, Outcome, PlayerId, Result, Spec, Text, text,
};
use crate::runtime::{Call, Command, Context, Feature, Suggestion};

pub const FEATURE: Feature = Feature {
    title: "You",
    commands: &[Command { spec: SPEC, run }],
    suggesters: &[("timezone", suggest_zones)],
    transfer: Some(transfer),
    export: &[(
        "settings",
        "SELECT key, value FROM settings WHERE player = ?1",
    )],
    erase: &["DELETE FROM settings WHERE player = ?1"],
    ..Feature::NONE
};

const SPEC: Spec = Spec::new(
    "settings",
    "Show or change how boards, moves and reminders reach you",
)
.options(&[
    Opt::new(
        "theme",
        Kind::Choice(&["brown", "green", "blue", "purple", "high-contrast"]),
        "The board's colours",
    ),
    Opt::new(
        "notation",
        Kind::Choice(&["san", "figurine", "descriptive"]),
        "How moves are shown to you: Nf3, ♘f3 or N-KB3",
    ),
    Opt::new(
        "language",
        Kind::Choice(&["english", "german", "french", "spanish", "italian", "dutch"]),
        "The language of the piece letters that you type and read",
    ),
    Opt::new(
        "coordinates",
        Kind::Choice(&["algebraic", "descriptive"]),
        "The labels round your board",
    ),
    Opt::new(
        "confirm",
        Kind::YesNo,
        "Ask before each of your moves is sent",
    ),
    Opt::new(
        "reminders",
        Kind::Choice(&["channel", "dm", "digest", "none"]),
        "Where you hear that time is running short; a digest is one direct message a day",
    ),
    Opt::new(
        "timezone",
        Kind::Text,
        "Such as Europe/Berlin, New York or UTC+2",
    )
    .suggested(),
    Opt::new(
        "quiet",
        Kind::Text,
        "Hours with no reminders, such as 22-8, or none",
    ),
]);

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut taste = Preferences::load(cx, call.player.id)?;
    let mut changed = Vec::new();
    for Opt { key, .. } in SPEC.options {
        let yes_no = call
            .args
            .yes_no(key)
            .map(|yes| if yes { "yes" } else { "no" });
        let Some(typed) = call.args.text(key).or(yes_no) else {
            continue;
        };
        taste
            .set(key, typed)
            .map_err(|cause| Code::BadArgument.because(cause))?;
        cx.db.run(
            "REPLACE INTO settings VALUES (?, ?, ?)",
            (call.player.id, key, taste.get(key)),
        )?;
        changed.push(*key);
    }
    let setting = |key: &str| text!("`{}:{}`", key, taste.get(key));
    if changed.is_empty() {
        let lines = SPEC
            .options
            .iter()
            .map(|option| text!("{} {}", setting(option.key), option.summary));
        let text = text!(
            "*Your settings*\n{}\nTo change one: `/settings theme:green`",
            Text::join(lines, "\n")
        );
        return Ok(Outcome::answer(Message::from(text).secret_if(true)));
    }

    let mut answer = Message::from(text!(
        "Saved: {}.",
        Text::list(changed.iter().map(|key| setting(key)), "and")
    ));
    let touched = |keys: &[&str]| keys.iter().any(|key| changed.contains(key));
    if touched(&["theme", "coordinates"]) {
        let start = Line::new(Position::start());
        answer = answer.scene(taste.scene(&start, Color::White));
    }
    let mut outcome = Outcome::answer(answer);
    if touched(&["reminders"]) {
        outcome = outcome.then(reminders::try_direct_messages(cx, call, &taste)?);
    }
    Ok(if touched(&["reminders", "timezone", "quiet"]) {
        outcome.then(play::retime(cx, call.player.id, None)?)
    } else {
        outcome
    })
}

fn suggest_zones(_: &Context, _: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let typed = typed.trim().to_lowercase().replace(' ', "_");
    let names = jiff::tz::db().available().map(|name| name.to_string());
    let fitting = names
        .filter(|name| name.to_lowercase().contains(&typed))
        .take(25);
    Ok(fitting
        .map(|name| Suggestion {
            label: name.clone(),
            value: name,
        })
        .collect())
}

/// Where both have made a choice, that of the player who remains stands.
fn transfer(cx: &Context, from: PlayerId, to: PlayerId, _: Option<AccountId>) -> Result<Outcome> {
    cx.db.run(
        "INSERT OR IGNORE INTO settings SELECT ?2, key, value FROM settings
         WHERE player = ?1",
        (from, to),
    )?;
    Ok(Outcome::default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::{Letters, Notation};
    use crate::render::Theme;

    #[test]
    fn every_declared_choice_can_be_set_and_none_is_left_out() {
        let mut counts = Vec::new();
        for option in SPEC.options {
            let Kind::Choice(choices) = option.kind else {
                continue;
            };
            for choice in choices {
                let mut taste = Preferences::default();
                taste.set(option.key, choice).unwrap();
                assert_eq!(taste.get(option.key), *choice);
            }
            counts.push(choices.len());
        }
        assert_eq!(
            counts[..3],
            [Theme::ALL.len(), Notation::ALL.len(), Letters::ALL.len()]
        );
    }
}

//! `admin log`, and the words for what an admin did. An `admin` command is announced in those too.

use serde_json::json;

use super::options;
use crate::club::access;
use crate::club::admin_log::{AdminAction, LogEntry};
use crate::club::channels::{self, Rule};
use crate::club::preferences::Preferences;
use crate::game::Control;
use crate::games::StoredGame;
use crate::identity::{Place, Player};
use crate::protocol::paging::{self, LENGTH};
use crate::protocol::words::{self, bare};
use crate::protocol::{
    AccountId, Button, Code, Message, Opt, Outcome, Result, Text, capitalised, counted, text,
    with_halves,
};
use crate::runtime::{Call, Command, Context};

pub const LOG: Command = Command::new("admin log", "List what admins have done", list)
    .aliases(&["history"])
    .example("page:2")
    .options(&[PAGE.spec]);

const PAGE: Opt<i64> = paging::PAGE.recognised_by(|word| words::is_number(&bare(word)));

/// For the people in `here`, who learn only the number of a game that they could not watch.
pub fn in_words(cx: &Context, entry: &LogEntry, here: &Place) -> Result<Text> {
    let name = |account: Option<AccountId>| -> Result<Text> {
        Ok(match account {
            Some(account) => {
                Text::from(&Player::of_account(cx.db, account)?.known_in(cx.db, here.community)?)
            }
            None => Player::ERASED.into(),
        })
    };
    let stored = entry
        .game
        .map_or(Ok(None), |id| StoredGame::unless_damaged(cx, id))?;
    let title = (stored.filter(|stored| stored.is_visible_from(here)))
        .map(|stored| text!(" ({})", stored.title()));
    let shown = |result: &String| Text::from(title.as_ref().map(|_| result_in_words(result)));
    let before = |was: &Option<String>| match (was, &title) {
        (Some(was), Some(_)) => text!(", which had ended {}", result_in_words(was)),
        _ => Text::default(),
    };
    let game = text!("game {}{}", entry.game, title.clone());
    let ruling = |result| Text::join([game.clone(), shown(result)], " as ");

    let action = match &entry.action {
        AdminAction::Time(control) => {
            text!("set the default time to {}", Control::in_words(*control))
        }
        AdminAction::Rated(rated) => text!("made games {} by default", rated_in_words(*rated)),
        AdminAction::Claim(claim) => {
            text!("made it the default that {}", claim_in_words(*claim))
        }
        AdminAction::KeepBoards(true) => text!("chose to keep every board of a game"),
        AdminAction::KeepBoards(false) => {
            text!("chose to keep only the latest board of a game")
        }
        AdminAction::Language(name) => text!(
            "chose to offer each player {} piece letters",
            capitalised(name)
        ),
        AdminAction::Channel(place, rule) => {
            let channel = channels::link(&Place::load(cx.db, *place)?);
            match rule {
                Rule::Open => text!("opened {} to new games", channel),
                Rule::Closed => text!("closed {} to new games", channel),
                Rule::Only => text!("closed every channel but {} to new games", channel),
                Rule::Everywhere => text!("opened every channel to new games"),
            }
        }
        AdminAction::Adjudicate { result, was } => {
            text!("adjudicated {}{}", ruling(result), before(was))
        }
        AdminAction::Void { was, .. } => text!("voided {}{}", game.clone(), before(was)),
        AdminAction::Record { result, date } => {
            let day = date.as_ref().map(|date| text!(" on {}", date));
            text!("recorded {}, played over the board{}", ruling(result), day)
        }
        AdminAction::VoidAll { games } => {
            text!(
                "voided {} of {}",
                counted(games, "rated game"),
                name(entry.subject)?
            )
        }
        AdminAction::StartingRating(Some(points)) => {
            text!(
                "set the starting rating of {} to {}",
                name(entry.subject)?,
                *points
            )
        }
        AdminAction::StartingRating(None) => {
            text!("removed the starting rating of {}", name(entry.subject)?)
        }
        AdminAction::Import {
            ratings,
            results: 0,
        } => text!("imported {}", counted(ratings, "starting rating")),
        AdminAction::Import { results, .. } => text!("imported {}", counted(results, "result")),
        AdminAction::Assign => text!("assigned an imported name to {}", name(entry.subject)?),
        AdminAction::Watching(true) => text!("let games be watched on the web"),
        AdminAction::Watching(false) => text!("stopped games being watched on the web"),
        AdminAction::ClubPage(true) => text!("turned the club's web page on"),
        AdminAction::ClubPage(false) => text!("turned the club's web page off"),
        AdminAction::Bar => text!("barred {} from new games here", name(entry.subject)?),
        AdminAction::Unbar => text!("lifted the bar on {}", name(entry.subject)?),
        AdminAction::LadderMove { from, to } => text!(
            "moved {} from place {} to place {} on the ladder",
            name(entry.subject)?,
            *from,
            *to
        ),
        AdminAction::LadderSort => text!("put the ladder in order of rating"),
        AdminAction::LadderClose => text!("closed the ladder"),
        AdminAction::MatchRuling {
            result,
            is_agreement: false,
        } => {
            text!("proposed to the other team a ruling on {}", ruling(result))
        }
        AdminAction::MatchRuling {
            result,
            is_agreement: true,
        } => {
            text!("agreed to the other team's ruling on {}", ruling(result))
        }
    };
    let reason = (entry.reason.as_ref()).map(|reason| text!(" Reason: “{}”", reason));
    Ok(text!("{} {}.{}", name(entry.admin)?, action, reason))
}

/// Logs `actions`, and posts them here with their `consequence`.
pub fn announce(
    cx: &Context,
    call: &Call,
    actions: Vec<AdminAction>,
    subject: Option<AccountId>,
    consequence: Text,
) -> Result<Outcome> {
    let mut lines = Vec::new();
    for action in actions {
        let entry = LogEntry::record(cx, call, action, None, subject, options::reason(call)?)?;
        lines.push(in_words(cx, &entry, &call.place)?);
    }
    lines.push(consequence);
    Ok(Outcome::default().post(call.place.id, Text::join(lines, "\n")))
}

fn result_in_words(result: &str) -> Text {
    match result {
        "*" => text!("with no result"),
        result => text!("*{}*", with_halves(result)),
    }
}

fn list(cx: &Context, call: &Call) -> Result<Outcome> {
    let (community, page) = (access::community_of(call)?, paging::asked(&call.args));
    let pages = LogEntry::count(cx, community)?.div_ceil(LENGTH);
    if pages == 0 {
        return Ok(Outcome::answer(text!(
            "No admin has done anything here yet."
        )));
    }
    if !(1..=pages).contains(&page) {
        return Err(Code::BadArgument.because(text!(
            "There is no such page of the log. The last is page {}.",
            pages
        )));
    }

    let prefs = Preferences::load(cx, call.player.id)?;
    let mut text = text!(
        "*What admins have done*, latest first (page {} of {})",
        page,
        pages
    );
    let mut rows = Vec::new();
    for entry in LogEntry::latest(cx, community, (page - 1) * LENGTH, LENGTH)? {
        let words = in_words(cx, &entry, &call.place)?;
        rows.push(json!({"at": entry.at.timestamp(), "game": entry.game, "text": words.plain()}));
        text.push(text!("\n{}: {}", prefs.time(entry.at), words));
    }
    let older =
        (page < pages).then(|| Button::new("Older", format!("admin log page:{}", page + 1)));
    Ok(Outcome::answer(Message::from(text).buttons(older)).rows(rows))
}

pub fn rated_in_words(rated: bool) -> &'static str {
    if rated { "rated" } else { "unrated" }
}

pub fn claim_in_words(claim: bool) -> &'static str {
    match claim {
        true => "a timeout must be claimed",
        false => "running out of time loses at once",
    }
}

//! The log of what admins have done. An announcement and its line in the log have the same words.

use rusqlite::Row;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::options;
use crate::club::access;
use crate::club::channels::{self, Rule};
use crate::club::preferences::Preferences;
use crate::db::{Json, Sql, value};
use crate::game::Control;
use crate::games::StoredGame;
use crate::identity::{Place, Player};
use crate::protocol::paging::{self, LENGTH};
use crate::protocol::words::{self, bare};
use crate::protocol::{
    AccountId, Button, Code, CommunityId, GameId, Message, Opt, Outcome, PlaceId, Result, Text,
    capitalised, counted, text, with_halves,
};
use crate::runtime::{Call, Command, Context};
use crate::time::Moment;

pub const EXPORT: (&str, &str) = (
    "admin_acts",
    "WITH mine AS (SELECT id FROM accounts WHERE player = ?1)
     SELECT community, at AS done_at, act, game, reason,
            iif(admin IN mine, 'by you', 'about you') AS role
     FROM admin_acts
     WHERE admin IN mine OR subject IN mine OR game IN (SELECT game FROM seats WHERE player = ?1)
     ORDER BY id",
);
/// A reason is free text, which may say anything about those whom it concerns.
pub const ERASE: &str = "
    WITH mine AS (SELECT id FROM accounts WHERE player = ?1)
    UPDATE admin_acts SET reason = NULL, admin = iif(admin IN mine, NULL, admin),
                          subject = iif(subject IN mine, NULL, subject)
    WHERE admin IN mine OR subject IN mine OR game IN (SELECT game FROM seats WHERE player = ?1)";

pub const LOG: Command = Command::new("admin log", "List what admins have done", list)
    .aliases(&["history"])
    .example("page:2")
    .options(&[PAGE.spec]);

const PAGE: Opt<i64> = paging::PAGE.recognised_by(|word| words::is_number(&bare(word)));

/// Stored as JSON, so a variant is never renamed.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AdminAction {
    Time(Option<Control>),
    Rated(bool),
    Claim(bool),
    KeepBoards(bool),
    Language(String),
    Channel(PlaceId, Rule),
    /// Results are as PGN writes them. `was` is `None` for a game that was running.
    Adjudicate {
        result: String,
        was: Option<String>,
    },
    Void {
        was: Option<String>,
        rated: bool,
    },
    Record {
        result: String,
        /// In words, if it was not the day on which it was recorded.
        date: Option<String>,
    },
    /// Each of the games gets an entry of its own as well.
    VoidAll {
        games: usize,
    },
    StartingRating(Option<i64>),
    Import {
        ratings: usize,
        results: usize,
    },
    Assign,
    Bar,
    Unbar,
    Watching(bool),
    ClubPage(bool),
}

pub struct LogEntry {
    at: Moment,
    /// Like `subject`, it is `None` once its owner has had their data deleted.
    admin: Option<AccountId>,
    pub action: AdminAction,
    game: Option<GameId>,
    subject: Option<AccountId>,
    reason: Option<String>,
}

impl LogEntry {
    /// Logs the caller's `action`. Refuses if it could not be announced here.
    pub fn record(
        cx: &Context,
        call: &Call,
        action: AdminAction,
        game: Option<GameId>,
        subject: Option<AccountId>,
    ) -> Result<Self> {
        let (community, why) = (access::community_of(call)?, options::reason(call)?);
        call.ensure_we_can_post()?;
        let sql = "INSERT INTO admin_acts (community, at, admin, act, game, subject, reason)
                   VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING *";
        let (admin, action) = (call.account, Json(action));
        let row = (community, cx.now, admin, action, game, subject, why);
        Ok(cx.db.one(sql, row, Self::from_row)?)
    }

    /// Logs the `action` on one `game` of those that an admin has just voided together.
    pub fn record_as_part(
        cx: &Context,
        community: CommunityId,
        action: AdminAction,
        game: GameId,
    ) -> Result<()> {
        let sql = "INSERT INTO admin_acts (community, at, admin, act, game, reason)
                   SELECT community, ?2, admin, ?3, ?4, reason FROM admin_acts
                   WHERE community = ?1 AND act -> 'voidall' IS NOT NULL ORDER BY id DESC LIMIT 1";
        cx.db.run(sql, (community, cx.now, Json(action), game))?;
        Ok(())
    }

    /// The latest about `game`.
    pub fn last_on(cx: &Context, game: GameId) -> Result<Option<Self>> {
        let sql = "SELECT * FROM admin_acts WHERE game = ? ORDER BY id DESC LIMIT 1";
        Ok(cx.db.maybe(sql, [game], Self::from_row)?)
    }

    /// For the people in `here`, who learn only the number of a game that they could not watch.
    pub fn in_words(&self, cx: &Context, here: &Place) -> Result<Text> {
        let name = |account: Option<AccountId>| -> Result<Text> {
            Ok(match account {
                Some(account) => Text::from(
                    &Player::of_account(cx.db, account)?.known_in(cx.db, here.community)?,
                ),
                None => Player::ERASED.into(),
            })
        };
        let stored = self
            .game
            .map_or(Ok(None), |id| StoredGame::unless_damaged(cx, id))?;
        let title = (stored.filter(|stored| stored.is_visible_from(here)))
            .map(|stored| text!(" ({})", stored.title()));
        let shown = |result: &String| Text::from(title.as_ref().map(|_| result_in_words(result)));
        let before = |was: &Option<String>| match (was, &title) {
            (Some(was), Some(_)) => text!(", which had ended {}", result_in_words(was)),
            _ => Text::default(),
        };
        let game = text!("game {}{}", self.game, title.clone());
        let ruling = |result| Text::join([game.clone(), shown(result)], " as ");

        let action = match &self.action {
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
                    name(self.subject)?
                )
            }
            AdminAction::StartingRating(Some(points)) => {
                text!(
                    "set the starting rating of {} to {}",
                    name(self.subject)?,
                    *points
                )
            }
            AdminAction::StartingRating(None) => {
                text!("removed the starting rating of {}", name(self.subject)?)
            }
            AdminAction::Import {
                ratings,
                results: 0,
            } => text!("imported {}", counted(ratings, "starting rating")),
            AdminAction::Import { results, .. } => text!("imported {}", counted(results, "result")),
            AdminAction::Assign => text!("assigned an imported name to {}", name(self.subject)?),
            AdminAction::Watching(true) => text!("let games be watched on the web"),
            AdminAction::Watching(false) => text!("stopped games being watched on the web"),
            AdminAction::ClubPage(true) => text!("turned the club's web page on"),
            AdminAction::ClubPage(false) => text!("turned the club's web page off"),
            AdminAction::Bar => text!("barred {} from new games here", name(self.subject)?),
            AdminAction::Unbar => text!("lifted the bar on {}", name(self.subject)?),
        };
        let reason = (self.reason.as_ref()).map(|reason| text!(" Reason: “{}”", reason));
        Ok(text!("{} {}.{}", name(self.admin)?, action, reason))
    }

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            at: row.get("at")?,
            admin: row.get("admin")?,
            action: row.get::<_, Json<_>>("act")?.0,
            game: row.get("game")?,
            subject: row.get("subject")?,
            reason: row.get("reason")?,
        })
    }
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
        let entry = LogEntry::record(cx, call, action, None, subject)?;
        lines.push(entry.in_words(cx, &call.place)?);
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
    let sql = "SELECT count(*) FROM admin_acts WHERE community = ?";
    let pages = (cx.db.one(sql, [community], value::<usize>)?).div_ceil(LENGTH);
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

    let sql = "SELECT * FROM admin_acts WHERE community = ? ORDER BY id DESC LIMIT ? OFFSET ?";
    let params = (community, LENGTH, (page - 1) * LENGTH);
    let prefs = Preferences::load(cx, call.player.id)?;
    let mut text = text!(
        "*What admins have done*, latest first (page {} of {})",
        page,
        pages
    );
    let mut rows = Vec::new();
    for entry in cx.db.all(sql, params, LogEntry::from_row)? {
        let words = entry.in_words(cx, &call.place)?;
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

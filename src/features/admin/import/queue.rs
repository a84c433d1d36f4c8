//! The rows of a file, from being proposed until they are entered or have waited too long.

use std::time::Duration;

use jiff::tz::TimeZone;

use super::file::Entry;
use super::names::Meaning;
use super::plan::Item;
use crate::chess::ByColor;
use crate::club::{access, bars, ratings};
use crate::db::{Json, Sql, tuple, value};
use crate::features::admin::over_the_board::{FIRST_YEAR, PlayedGame};
use crate::game::{Ending, Reason};
use crate::games::Seat;
use crate::identity::{Place, Player};
use crate::protocol::{AccountId, Code, CommunityId, Outcome, PlaceId, Result, text};
use crate::runtime::{Call, Context};
use crate::time::{DAY, Moment};

/// Enters a community's next rows, and deletes those that have expired.
pub const JOB: &str = "import_rows";
/// How long a confirmed row waits for its name to be assigned.
pub const LONGEST_WAIT: Duration = DAY.saturating_mul(30);
const PROPOSAL_LIFETIME: Duration = DAY;
/// In one community, whether proposed or waiting.
const MOST_ROWS: usize = 3000;
const ROWS_IN_A_SLICE: usize = 10;

pub const EXPORT: (&str, &str) = (
    "waiting_imports",
    "WITH mine AS (SELECT id FROM accounts WHERE player = ?1)
     SELECT community, iif(account IN mine, name, other_name) AS name, entry, expires AS expires_at
     FROM import_rows WHERE account IN mine OR other_account IN mine",
);
pub const ERASE: &str = "WITH mine AS (SELECT id FROM accounts WHERE player = ?1)
                         DELETE FROM import_rows
                         WHERE proposed_by IN mine OR account IN mine OR other_account IN mine";

/// The SQL for a row all of whose names have an account.
const IS_MATCHED: &str =
    "(account IS NOT NULL AND (other_key IS NULL OR other_account IS NOT NULL))";

/// The rows that an admin has yet to confirm.
pub struct Proposed {
    pub first: i64,
    pub ratings: usize,
    pub results: usize,
    pub waiting: usize,
}

/// Stores `items` in place of the caller's last proposal. Gives the first one's id, and the job
/// that lets them expire.
pub fn propose(cx: &Context, call: &Call, items: &[Item]) -> Result<(Option<i64>, Outcome)> {
    let community = access::community_of(call)?;
    discard(cx, call)?;
    let stored: usize = cx.db.one(
        "SELECT count(*) FROM import_rows WHERE community = ?",
        [community],
        value,
    )?;
    if stored + items.len() > MOST_ROWS {
        return Err(Code::Limit.because(text!(
            "{} imported rows are waiting here, and I keep at most {}. `/admin assign` some first.",
            stored,
            MOST_ROWS
        )));
    }
    let account = |meaning: &Meaning| -> Result<Option<AccountId>> {
        Ok(match meaning {
            Meaning::Known(_, account) => Some(*account),
            Meaning::Newcomer(person) => Some(Player::meet(cx.db, call.place.platform, person)?.1),
            Meaning::Nobody => None,
        })
    };
    let mut first = None;
    for item in items {
        let (one, other) = (&item.names[0], item.names.get(1));
        let row = (
            community,
            call.place.id,
            call.account,
            cx.now + PROPOSAL_LIFETIME,
            item.fingerprint,
            Json(item.entry),
            &one.written,
            &one.key,
            account(&one.meaning)?,
            other.map(|it| &it.written),
            other.map(|it| &it.key),
            other.map_or(Ok(None), |it| account(&it.meaning))?,
        );
        cx.db.run(
            "INSERT INTO import_rows VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            row,
        )?;
        first = first.or(Some(cx.db.last_insert_rowid()));
    }
    Ok((
        first,
        Outcome::default().job(JOB, community.0, Some(cx.now)),
    ))
}

pub fn proposed(cx: &Context, call: &Call) -> Result<Option<Proposed>> {
    let sql = format!(
        "SELECT min(id), sum({IS_MATCHED} AND other_key IS NULL),
                sum({IS_MATCHED} AND other_key IS NOT NULL), sum(NOT {IS_MATCHED})
         FROM import_rows WHERE proposed_by = ? AND +community = ? GROUP BY proposed_by"
    );
    let found = cx
        .db
        .maybe(&sql, (call.account, call.place.community), tuple)?;
    Ok(found.map(|(first, ratings, results, waiting)| Proposed {
        first,
        ratings,
        results,
        waiting,
    }))
}

pub fn discard(cx: &Context, call: &Call) -> Result<()> {
    let sql = "DELETE FROM import_rows WHERE proposed_by = ? AND +community = ?";
    cx.db.run(sql, (call.account, call.place.community))?;
    Ok(())
}

/// The caller's rows replace any that were waiting from an earlier import of the same.
pub fn confirm(cx: &Context, call: &Call) -> Result<()> {
    let sql =
        "DELETE FROM import_rows WHERE community = ?2 AND +proposed_by IS NULL AND fingerprint IN (
                   SELECT fingerprint FROM import_rows WHERE proposed_by = ?1 AND +community = ?2)";
    cx.db.run(sql, (call.account, call.place.community))?;
    let sql = "UPDATE import_rows SET proposed_by = NULL, expires = ? WHERE proposed_by = ? AND +community = ?";
    cx.db.run(
        sql,
        (cx.now + LONGEST_WAIT, call.account, call.place.community),
    )?;
    Ok(())
}

/// An imported name that matches nobody.
pub struct WaitingName {
    pub key: String,
    /// As the file has it.
    pub written: String,
    pub rows: usize,
    /// When the first of those rows is dropped.
    pub expires: Moment,
}

pub fn waiting_names(cx: &Context, community: CommunityId) -> Result<Vec<WaitingName>> {
    let sql =
        "WITH waiting AS (SELECT * FROM import_rows WHERE community = ? AND +proposed_by IS NULL)
               SELECT key, name, count(*), min(expires) FROM (
                   SELECT key, name, expires FROM waiting WHERE account IS NULL
                   UNION ALL SELECT other_key, other_name, expires FROM waiting
                   WHERE other_key IS NOT NULL AND other_account IS NULL)
               GROUP BY key ORDER BY name";
    Ok(cx.db.all(sql, [community], |row| {
        let (key, written, rows, expires) = tuple(row)?;
        Ok(WaitingName {
            key,
            written,
            rows,
            expires,
        })
    })?)
}

/// Gives `account` the waiting rows with the name of this `key`, if they are nobody's or were
/// given to `earlier`. Returns the name's rows, each with whether it can now be entered.
pub fn assign(
    cx: &Context,
    community: CommunityId,
    key: &str,
    earlier: Option<AccountId>,
    account: AccountId,
) -> Result<Vec<(Json<Entry>, bool)>> {
    let sql = format!(
        "UPDATE import_rows
         SET account = iif(key = ?2, coalesce(nullif(account, ?4), ?3), account),
             other_account = iif(other_key = ?2, coalesce(nullif(other_account, ?4), ?3), other_account)
         WHERE community = ?1 AND +proposed_by IS NULL AND ?2 IN (key, other_key)
         RETURNING entry, {IS_MATCHED}"
    );
    Ok(cx.db.all(&sql, (community, key, account, earlier), tuple)?)
}

pub fn enter_next(cx: &Context, subject: i64) -> Result<Outcome> {
    let community = CommunityId(subject);
    let sql = format!(
        "DELETE FROM import_rows WHERE id IN (
             SELECT id FROM import_rows WHERE community = ? AND +proposed_by IS NULL AND {IS_MATCHED}
             ORDER BY id LIMIT ?)
         RETURNING id, place, fingerprint, entry, account, other_account"
    );
    let mut ready: Vec<(i64, _, _, _, _, Option<_>)> =
        cx.db.all(&sql, (community, ROWS_IN_A_SLICE), tuple)?;
    ready.sort_by_key(|row| row.0);
    let (has_more, mut outcome) = (ready.len() == ROWS_IN_A_SLICE, Outcome::default());
    for (_, place, fingerprint, Json(entry), account, other) in ready {
        let accounts = ByColor {
            white: account,
            black: other.unwrap_or(account),
        };
        outcome = outcome.then(enter(cx, community, (place, fingerprint), entry, accounts)?);
    }

    let next = match has_more {
        true => Some(cx.now),
        false => {
            cx.db.run(
                "DELETE FROM import_rows WHERE community = ? AND expires <= ?",
                (community, cx.now),
            )?;
            cx.db.one(
                "SELECT min(expires) FROM import_rows WHERE community = ?",
                [community],
                value,
            )?
        }
    };
    Ok(outcome.about_no_game().job(JOB, subject, next))
}

/// For a rating, both `accounts` are its player's. A result is dropped if it has become one that
/// `admin record` would refuse.
fn enter(
    cx: &Context,
    community: CommunityId,
    (place, fingerprint): (PlaceId, [u8; 32]),
    entry: Entry,
    accounts: ByColor<AccountId>,
) -> Result<Outcome> {
    let white = Player::of_account(cx.db, accounts.white)?;
    let black = Player::of_account(cx.db, accounts.black)?;
    let (winner, date, control) = match entry {
        Entry::Rating(points) => {
            ratings::set_starting_rating(cx, community, white.id, Some(points))?;
            return Ok(Outcome::default());
        }
        Entry::Result {
            winner,
            date,
            control,
        } => (winner, date, control),
    };
    let sql = "INSERT OR IGNORE INTO imported_results VALUES (?, ?)";
    if white.id == black.id
        || bars::is_barred(cx, community, &white)?
        || bars::is_barred(cx, community, &black)?
        || cx.db.run(sql, (community, fingerprint))? == 0
    {
        return Ok(Outcome::default());
    }
    let (players, place) = (ByColor { white, black }, Place::load(cx.db, place)?);
    let today = cx.now.utc_date();
    let played = PlayedGame {
        seats: ByColor::from_fn(|side| Seat {
            player: players[side].clone(),
            account: Some(accounts[side]),
            place: place.clone(),
        }),
        ending: Ending {
            winner,
            reason: Reason::Adjudicated,
        },
        control,
        date: date.filter(|date| date.year() >= FIRST_YEAR && *date < today),
        rated_in: Some(community),
    };
    played.enter(cx, TimeZone::UTC, |_, _| Ok(Outcome::default()))
}

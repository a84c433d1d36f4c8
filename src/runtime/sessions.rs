//! Sign-in links and the web sessions that they are exchanged for. Only hashes of their tokens are
//! stored, so a copy of the database signs nobody in.

use std::time::Duration;

use anyhow::Result;
use rand::distr::{Alphanumeric, SampleString};
use sha2::{Digest, Sha256};

use super::{Context, Hub, Subject};
use crate::db::{Sql, sweep, tuple, value};
use crate::identity::Player;
use crate::protocol::{AccountId, PlayerId};
use crate::time::{DAY, MINUTE, Moment};

pub const LINK_LIFETIME: Duration = MINUTE.saturating_mul(10);
/// A session ends once it has not been used for this long.
pub const LONGEST_DISUSE: Duration = DAY.saturating_mul(90);
/// The most links, and the most sessions, that one account may have. A new one ends the oldest.
const MOST_EACH: usize = 20;
/// 190 bits.
const TOKEN_LENGTH: usize = 32;

pub const EXPORT: &[(&str, &str)] = &[
    (
        "web_sign_in_links",
        "SELECT platform, created AS created_at FROM web_links JOIN accounts ON id = account
         WHERE player = ?1",
    ),
    (
        "web_sessions",
        "SELECT platform, created AS created_at, used AS used_at
         FROM web_sessions JOIN accounts ON accounts.id = account WHERE player = ?1",
    ),
];
pub const ERASE: &[&str] = &[
    "DELETE FROM web_links WHERE account IN (SELECT id FROM accounts WHERE player = ?1)",
    "DELETE FROM web_sessions WHERE account IN (SELECT id FROM accounts WHERE player = ?1)",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SessionId(i64);

#[derive(Clone)]
pub struct Session {
    pub id: SessionId,
    /// The account that signed in is their first.
    pub player: Player,
    used: Moment,
}

impl Session {
    pub fn with_token(cx: &Context, token: &str) -> Result<Option<Self>> {
        let sql = "SELECT id FROM web_sessions WHERE hash = ?";
        let id = cx.db.maybe(sql, [hash(token)], value)?;
        id.map_or(Ok(None), |id| Self::find(cx, SessionId(id)))
    }

    /// False once it has ended, or its account has been linked to another player.
    pub fn is_current(&self, cx: &Context) -> Result<bool> {
        Ok(Self::find(cx, self.id)?.is_some_and(|now| now.player.id == self.player.id))
    }

    fn find(cx: &Context, id: SessionId) -> Result<Option<Self>> {
        let sql = "SELECT account, used FROM web_sessions WHERE id = ? AND used > ?";
        let Some((account, used)) = cx.db.maybe(sql, (id.0, cx.now - LONGEST_DISUSE), tuple)?
        else {
            return Ok(None);
        };
        let player = Player::of_account(cx.db, account)?;
        Ok(Some(Self { id, player, used }))
    }
}

/// The token of a new sign-in link.
pub fn new_link(cx: &Context, account: AccountId) -> Result<String> {
    let sql = "DELETE FROM web_links WHERE hash = (SELECT hash FROM web_links WHERE created <= ?)";
    sweep(cx.db, sql, [cx.now - LINK_LIFETIME])?;
    let sql = "DELETE FROM web_links WHERE hash IN (
                   SELECT hash FROM web_links WHERE account = ?
                   ORDER BY created DESC LIMIT -1 OFFSET ?)";
    cx.db.run(sql, (account, MOST_EACH - 1))?;
    let (token, sql) = (new_token(), "INSERT INTO web_links VALUES (?, ?, ?)");
    cx.db.run(sql, (hash(&token), account, cx.now))?;
    Ok(token)
}

/// Whom a link would sign in, unless it is spent or has expired.
pub fn owner_of_link(cx: &Context, token: &str) -> Result<Option<Player>> {
    let sql = "SELECT account FROM web_links WHERE hash = ? AND created > ?";
    let account = (cx.db).maybe(sql, (hash(token), cx.now - LINK_LIFETIME), value)?;
    Ok(account
        .map(|it| Player::of_account(cx.db, it))
        .transpose()?)
}

pub fn is_signed_in(cx: &Context, player: PlayerId) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT * FROM accounts JOIN web_sessions ON account = accounts.id
                              WHERE player = ? AND used > ?)";
    Ok(cx.db.one(sql, (player, cx.now - LONGEST_DISUSE), value)?)
}

/// Ends every session of `player`, and their unspent links.
pub fn end_all(cx: &Context, player: PlayerId) -> Result<()> {
    for sql in ERASE {
        cx.db.run(sql, [player])?;
    }
    cx.web.changed(Subject::Player(player));
    Ok(())
}

fn end(cx: &Context, session: &Session) -> Result<()> {
    let sql = "DELETE FROM web_sessions WHERE id = ?";
    cx.db.run(sql, [session.id.0])?;
    cx.web.changed(Subject::Player(session.player.id));
    Ok(())
}

fn exchange(cx: &Context, link: &str, replaced: Option<&Session>) -> Result<Option<String>> {
    let Some(player) = owner_of_link(cx, link)? else {
        return Ok(None);
    };
    (cx.db).run("DELETE FROM web_links WHERE hash = ?", [hash(link)])?;
    replaced.map_or(Ok(()), |session| end(cx, session))?;

    let account = player.accounts[0].id;
    let sql = "DELETE FROM web_sessions WHERE id = (SELECT id FROM web_sessions WHERE used <= ?)";
    sweep(cx.db, sql, [cx.now - LONGEST_DISUSE])?;
    let sql = "DELETE FROM web_sessions WHERE id IN (
                   SELECT id FROM web_sessions WHERE account = ?
                   ORDER BY used DESC, id DESC LIMIT -1 OFFSET ?)";
    cx.db.run(sql, (account, MOST_EACH - 1))?;
    cx.web.changed(Subject::Player(player.id));

    let token = new_token();
    let sql = "INSERT INTO web_sessions (hash, account, created, used) VALUES (?1, ?2, ?3, ?3)";
    cx.db.run(sql, (hash(&token), account, cx.now))?;
    Ok(Some(token))
}

impl Hub {
    /// Spends a sign-in link, and gives the token of a new session, which ends the `replaced` one.
    pub async fn sign_in(&self, link: String, replaced: Option<Session>) -> Result<Option<String>> {
        let write = move |cx: &Context| exchange(cx, &link, replaced.as_ref());
        self.writer.write(write).await
    }

    pub async fn sign_out(&self, session: Session) -> Result<()> {
        self.writer.write(move |cx| end(cx, &session)).await
    }

    /// Notes that `session` is in use, at most once a day, and says whether it did.
    pub async fn renew(&self, session: &Session) -> Result<bool> {
        if self.now() < session.used + DAY {
            return Ok(false);
        }
        let (id, sql) = (session.id, "UPDATE web_sessions SET used = ? WHERE id = ?");
        let write = move |cx: &Context| Ok(cx.db.run(sql, (cx.now, id.0))? > 0);
        self.writer.write(write).await
    }
}

fn new_token() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), TOKEN_LENGTH)
}

fn hash(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

/// For a restored database, of any schema: a session that was ended since must not work again.
pub fn end_everyones(db: &rusqlite::Connection) -> rusqlite::Result<()> {
    if db.table_exists(None, "web_sessions")? {
        db.execute_batch("DELETE FROM web_sessions; DELETE FROM web_links")?;
    }
    Ok(())
}

//! A link in progress: a code is issued, redeemed once, and then confirmed from both ends.

use std::time::Duration;

use crate::club::codes;
use crate::db::{Sql, tuple, value};
use crate::protocol::{AccountId, Outcome, Result};
use crate::runtime::Context;
use crate::time::{MINUTE, Moment, millis};

/// For the code, and then again for the confirmations.
const LIFETIME: Duration = MINUTE.saturating_mul(10);

pub struct PendingLink {
    pub issuer: AccountId,
    partner: Option<AccountId>,
}

impl PendingLink {
    /// Gives a code, in place of whatever link `account` had under way.
    pub fn start(cx: &Context, account: AccountId) -> Result<String> {
        Self::forget(cx, account)?;
        let code = codes::fresh();
        let sql = "INSERT INTO links (account, code, expires) VALUES (?, ?, ?)";
        cx.db.run(sql, (account, &code, cx.now + LIFETIME))?;
        Ok(code)
    }

    /// The link that `account` is at either end of.
    pub fn of(cx: &Context, account: AccountId) -> Result<Option<Self>> {
        let sql = "SELECT account, partner FROM links WHERE (account = ?1 OR partner = ?1)
                   AND expires > ?2";
        Ok(cx.db.maybe(sql, (account, cx.now), read)?)
    }

    pub fn with_code(cx: &Context, typed: &str) -> Result<Option<Self>> {
        let sql = "SELECT account, partner FROM links WHERE code = ? AND expires > ?";
        Ok(cx.db.maybe(sql, (codes::normalised(typed), cx.now), read)?)
    }

    pub fn forget(cx: &Context, account: AccountId) -> Result<()> {
        let sql = "DELETE FROM links WHERE account = ?1 OR partner = ?1";
        cx.db.run(sql, [account])?;
        Ok(())
    }

    pub fn other_than(&self, account: AccountId) -> Option<AccountId> {
        match account == self.issuer {
            true => self.partner,
            false => Some(self.issuer),
        }
    }

    /// Uses up the code.
    pub fn redeem(&self, cx: &Context, partner: AccountId) -> Result<()> {
        Self::forget(cx, partner)?;
        let sql = "UPDATE links SET code = NULL, partner = ?, expires = ? WHERE account = ?";
        cx.db.run(sql, (partner, cx.now + LIFETIME, self.issuer))?;
        Ok(())
    }

    /// Records one end's consent, and says whether both have now given it.
    pub fn confirm(&self, cx: &Context, by: AccountId) -> Result<bool> {
        let sql = "UPDATE links SET account_confirmed = account_confirmed OR account = ?2,
                                    partner_confirmed = partner_confirmed OR partner = ?2
                   WHERE account = ?1 RETURNING account_confirmed AND partner_confirmed";
        Ok(cx.db.one(sql, (self.issuer, by), value)?)
    }
}

fn read(row: &rusqlite::Row) -> rusqlite::Result<PendingLink> {
    tuple(row).map(|(issuer, partner)| PendingLink { issuer, partner })
}

pub fn after_step_back(cx: &Context, from: Moment) -> Result<Outcome> {
    cx.db.run(
        "UPDATE links SET expires = expires - ?",
        [millis(from.since(cx.now))],
    )?;
    Ok(Outcome::default())
}

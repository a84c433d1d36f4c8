//! Roles that Discord has yet to give or take away. Like a post, each change is stored with its
//! cause and kept until it is made.

use anyhow::Result;
use rusqlite::Connection;

use super::{Context, Hub};
use crate::db::{Json, Sql, tuple, value};
use crate::protocol::AccountId;
use crate::time::HOUR;

const MOST_AT_ONCE: usize = 50;

/// A role to give to a user or take away, in Discord's own ids.
pub struct RoleChange {
    pub id: i64,
    pub server: String,
    pub role: String,
    pub user: String,
    pub is_given: bool,
}

/// It replaces any change that waits for the same role and account.
pub fn queue(
    db: &Connection,
    server: &str,
    role: &str,
    accounts: &[AccountId],
    is_given: bool,
) -> rusqlite::Result<()> {
    let sql = "REPLACE INTO role_changes (server, role, user, is_given)
               SELECT ?, ?, key, ? FROM accounts WHERE id IN (SELECT value FROM json_each(?))";
    db.run(sql, (server, role, is_given, Json(accounts)))
        .map(drop)
}

/// Has the changes to `role` that failed tried again at once, and says why one of them did.
pub fn retry(db: &Connection, role: &str) -> rusqlite::Result<Option<String>> {
    let sql = "UPDATE role_changes SET due = 0 WHERE role = ? AND obstacle IS NOT NULL
               RETURNING obstacle";
    Ok(db.all(sql, [role], value)?.pop())
}

impl Hub {
    /// The next few changes that are due, all in one server.
    pub async fn due_role_changes(&self) -> Result<Vec<RoleChange>> {
        self.read(|cx| {
            let sql = "SELECT id, server, role, user, is_given FROM role_changes
                       WHERE due <= ? ORDER BY due, id LIMIT ?";
            let mut due = cx.db.all(sql, (cx.now, MOST_AT_ONCE), |row| {
                let (id, server, role, user, is_given) = tuple(row)?;
                Ok(RoleChange {
                    id,
                    server,
                    role,
                    user,
                    is_given,
                })
            })?;
            let first = due.first().map(|change| change.server.clone());
            due.retain(|change| Some(&change.server) == first.as_ref());
            Ok(due)
        })
        .await
    }

    /// Forgets a change that has been made, or that no longer means anything.
    pub async fn settle_role_change(&self, id: i64) -> Result<()> {
        let sql = "DELETE FROM role_changes WHERE id = ?";
        let write = move |cx: &Context| Ok(cx.db.run(sql, [id]).map(drop)?);
        self.writer.write(write).await
    }

    /// Puts `change` off for an hour, with every other that gives, or takes, the same role.
    pub async fn delay_role_changes(&self, change: &RoleChange, obstacle: String) -> Result<()> {
        let (role, is_given) = (change.role.clone(), change.is_given);
        let write = move |cx: &Context| {
            let sql =
                "UPDATE role_changes SET due = ?, obstacle = ? WHERE role = ? AND is_given = ?";
            cx.db.run(sql, (cx.now + HOUR, obstacle, role, is_given))?;
            Ok(())
        };
        self.writer.write(write).await
    }
}

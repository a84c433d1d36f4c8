//! Who should have the Discord roles that admins have mapped to ratings and to winners.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::db::{Json, Sql, tuple, value};
use crate::identity::Player;
use crate::protocol::{AccountId, CommunityId, PlayerId, Result, Role};
use crate::runtime::{Context, roles};

/// Compares a community's rating bands with its leaderboards.
pub const BANDS_JOB: &str = "rating_roles";

pub const EXPORT: (&str, &str) = (
    "roles",
    "SELECT community, role_rules.name FROM accounts JOIN role_holders ON account = accounts.id
     JOIN role_rules ON role_rules.id = rule WHERE player = ?1",
);

/// Who should have a role. Stored as JSON.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Holders {
    /// Those on a pool's leaderboard with a rating in this range.
    Band {
        from: i64,
        to: i64,
        live: bool,
    },
    /// The winner of the last season in one pool, or in each.
    Season {
        live: Option<bool>,
    },
    Tournament(i64),
}

pub struct RoleRule {
    pub id: i64,
    pub server: String,
    pub role: Role,
    pub holders: Holders,
}

impl RoleRule {
    pub fn all_in(cx: &Context, community: CommunityId) -> Result<Vec<Self>> {
        let sql = "SELECT id, server, role, name, holders FROM role_rules WHERE community = ?
                   ORDER BY id";
        Ok(cx.db.all(sql, [community], |row| {
            let (id, server, role, name, Json(holders)) = tuple(row)?;
            let role = Role { id: role, name };
            Ok(Self {
                id,
                server,
                role,
                holders,
            })
        })?)
    }

    /// It replaces any rule for the same role. Those who have the role keep it until it next passes on.
    pub fn set(
        cx: &Context,
        (community, server): (CommunityId, &str),
        role: &Role,
        holders: Holders,
    ) -> Result<()> {
        let sql = "INSERT INTO role_rules (community, server, role, name, holders)
                   VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET name = ?4, holders = ?5";
        cx.db.run(
            sql,
            (community, server, &role.id, &role.name, Json(holders)),
        )?;
        after_ranking(cx, community)
    }

    /// Takes the role from those to whom we gave it, and forgets the rule.
    pub fn remove(self, cx: &Context) -> Result<()> {
        self.change(cx, &Vec::from_iter(self.given_to(cx)?), false)?;
        cx.db
            .run("DELETE FROM role_rules WHERE id = ?", [self.id])?;
        Ok(())
    }

    pub fn given_to(&self, cx: &Context) -> Result<BTreeSet<AccountId>> {
        let sql = "SELECT account FROM role_holders WHERE rule = ?";
        Ok(BTreeSet::from_iter(cx.db.all(sql, [self.id], value)?))
    }

    /// The accounts that must gain the role, and those that must lose it, for `players` to hold it.
    pub fn changes_for(&self, cx: &Context, players: &[PlayerId]) -> Result<[Vec<AccountId>; 2]> {
        let sql = "SELECT accounts.id FROM json_each(?) CROSS JOIN accounts ON player = value
                   WHERE +platform = 'discord'";
        let wanted = BTreeSet::from_iter(cx.db.all(sql, [Json(players)], value)?);
        let given = self.given_to(cx)?;
        Ok([&wanted - &given, &given - &wanted].map(Vec::from_iter))
    }

    /// Gives the role to `accounts`, or takes it from them.
    pub fn change(&self, cx: &Context, accounts: &[AccountId], is_given: bool) -> Result<()> {
        let sql = match is_given {
            true => {
                "INSERT OR IGNORE INTO role_holders
                 SELECT id, ?1 FROM accounts WHERE id IN (SELECT value FROM json_each(?2))"
            }
            false => {
                "DELETE FROM role_holders
                 WHERE rule = ?1 AND account IN (SELECT value FROM json_each(?2))"
            }
        };
        cx.db.run(sql, (self.id, Json(accounts)))?;
        roles::queue(cx.db, &self.server, &self.role.id, accounts, is_given)?;
        Ok(())
    }

    fn pass_to(&self, cx: &Context, players: &[PlayerId]) -> Result<()> {
        let [gained, lost] = self.changes_for(cx, players)?;
        self.change(cx, &gained, true)?;
        self.change(cx, &lost, false)
    }
}

/// Has the roles for rating bands brought up to date, if there are any.
pub fn after_ranking(cx: &Context, community: CommunityId) -> Result<()> {
    let sql = "SELECT EXISTS (SELECT * FROM role_rules WHERE community = ?)";
    match cx.db.one(sql, [community], value)? {
        true => cx.continue_later(BANDS_JOB, community.0),
        false => Ok(()),
    }
}

/// Each of `winners` comes with whether their table was the live one.
pub fn after_season(
    cx: &Context,
    community: CommunityId,
    winners: &[(bool, PlayerId)],
) -> Result<()> {
    for rule in RoleRule::all_in(cx, community)? {
        if let Holders::Season { live: pool } = rule.holders {
            let fitting = winners
                .iter()
                .filter(|(live, _)| pool.is_none_or(|it| it == *live));
            rule.pass_to(cx, &Vec::from_iter(fitting.map(|&(_, winner)| winner)))?;
        }
    }
    Ok(())
}

pub fn after_tournament(
    cx: &Context,
    community: CommunityId,
    tournament: i64,
    winners: &[PlayerId],
) -> Result<()> {
    for rule in RoleRule::all_in(cx, community)? {
        if rule.holders == Holders::Tournament(tournament) {
            rule.pass_to(cx, winners)?;
        }
    }
    Ok(())
}

/// Takes every role that we gave from a player who is about to be deleted.
pub(super) fn take_all(cx: &Context, player: &Player) -> Result<()> {
    for account in &player.accounts {
        let sql =
            "SELECT server, role FROM role_holders JOIN role_rules ON id = rule WHERE account = ?";
        for (server, role) in cx.db.all(sql, [account.id], tuple::<(String, String)>)? {
            roles::queue(cx.db, &server, &role, &[account.id], false)?;
        }
        cx.db
            .run("DELETE FROM role_holders WHERE account = ?", [account.id])?;
    }
    Ok(())
}

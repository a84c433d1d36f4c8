//! From a name in a file to the member whom it means.

use std::collections::{BTreeMap, HashMap};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::db::{Sql, tuple, value};
use crate::identity::Player;
use crate::protocol::{AccountId, CommunityId, Person, PlayerId, Result};
use crate::runtime::{Call, Context};

pub const EXPORT: (&str, &str) = (
    "imported_names",
    "SELECT community, import_names.key AS name FROM import_names JOIN accounts ON id = account
     WHERE player = ?1",
);
pub const ERASE: &str =
    "DELETE FROM import_names WHERE account IN (SELECT id FROM accounts WHERE player = ?1)";

#[derive(Clone)]
pub enum Meaning {
    Known(Player, AccountId),
    /// The platform knows them, but we have no account for them yet.
    Newcomer(Person),
    Nobody,
}

/// Those who have used us in a community, by the key of each of their names.
pub struct Members {
    community: CommunityId,
    assigned: HashMap<String, AccountId>,
    by_key: HashMap<String, BTreeMap<PlayerId, AccountId>>,
}

/// The same for "Réti, Richard" and "richard reti".
pub fn key(name: &str) -> String {
    let plain = String::from_iter(name.nfkd().filter(|&c| !is_combining_mark(c))).to_lowercase();
    let mut words = Vec::from_iter(
        plain
            .split(|c: char| !c.is_alphanumeric())
            .filter(|it| !it.is_empty()),
    );
    words.sort_unstable();
    words.join(" ")
}

/// Whom an admin has assigned the name with this `key`.
pub fn assigned(cx: &Context, community: CommunityId, key: &str) -> Result<Option<AccountId>> {
    let sql = "SELECT account FROM import_names WHERE community = ? AND key = ?";
    Ok(cx.db.maybe(sql, (community, key), value)?)
}

pub fn remember(cx: &Context, community: CommunityId, key: &str, account: AccountId) -> Result<()> {
    cx.db.run(
        "REPLACE INTO import_names VALUES (?, ?, ?)",
        (community, key, account),
    )?;
    Ok(())
}

impl Members {
    pub fn of(cx: &Context, community: CommunityId) -> Result<Self> {
        let sql = "SELECT DISTINCT id, player, accounts.name, key, username, nicknames.name
                   FROM members JOIN accounts ON id = members.account
                   LEFT JOIN nicknames USING (account, community) WHERE members.community = ?";
        let mut by_key: HashMap<_, BTreeMap<_, _>> = HashMap::new();
        for row in cx.db.all(sql, [community], tuple)? {
            let (account, player, name, id, username, nickname): (_, _, String, String, _, _) = row;
            for name in [Some(name), Some(id), username, nickname]
                .into_iter()
                .flatten()
            {
                by_key
                    .entry(key(&name))
                    .or_default()
                    .insert(player, account);
            }
        }
        let sql = "SELECT key, account FROM import_names WHERE community = ?";
        let assigned = HashMap::from_iter(cx.db.all(sql, [community], tuple)?);
        Ok(Self {
            community,
            assigned,
            by_key,
        })
    }

    /// Whom an admin has assigned the name, or else the one member who has it or one of its handles.
    pub fn find(&self, cx: &Context, call: &Call, names: &[String]) -> Result<Meaning> {
        let keys = Vec::from_iter(names.iter().map(|name| key(name)));
        let fitting = keys.iter().filter_map(|key| self.by_key.get(key)).flatten();
        let fitting = Vec::from_iter(BTreeMap::from_iter(fitting).into_values());
        let account = match (self.assigned.get(&keys[0]), &fitting[..]) {
            (Some(&account), _) | (None, &[&account]) => account,
            (None, []) => {
                let mut people = names.iter().filter_map(|name| call.people.find(name).ok());
                let Some(person) = people.find(|person| !person.is_computer()) else {
                    return Ok(Meaning::Nobody);
                };
                match Player::find(cx.db, call.place.platform, &person)? {
                    Some((_, account)) => account,
                    None => return Ok(Meaning::Newcomer(person)),
                }
            }
            (None, _) => return Ok(Meaning::Nobody),
        };
        let player = Player::of_account(cx.db, account)?.known_in(cx.db, Some(self.community))?;
        Ok(Meaning::Known(player, account))
    }
}

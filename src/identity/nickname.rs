//! The name that a player has in one community, and in no other.

use rusqlite::{Connection, Result};

use super::{Place, Player};
use crate::db::{Sql, tuple, value};
use crate::protocol::{AccountId, CommunityId, Person, Platform};

impl Player {
    /// Like [`Self::meet`], but under the name that they have in `place`.
    pub fn meet_at(db: &Connection, place: &Place, person: &Person) -> Result<(Self, AccountId)> {
        let (player, account) = Self::meet(db, place.platform, person)?;
        // A `Person` with a username came whole from Discord, so a missing nickname means that they
        // have none. From any other source it only means that we were not told.
        if let Some(community) = place.community.filter(|_| person.username.is_some()) {
            let name = person.nickname.as_deref().map(Self::tidy);
            match name.filter(|name| !name.is_empty()) {
                Some(name) => {
                    let sql = "INSERT INTO nicknames VALUES (?1, ?2, ?3)
                               ON CONFLICT DO UPDATE SET name = ?3 WHERE name != ?3";
                    db.run(sql, (account, community, name))?
                }
                None => {
                    let sql = "DELETE FROM nicknames WHERE account = ? AND community = ?";
                    db.run(sql, (account, community))?
                }
            };
        }
        Ok((player.known_in(db, place.community)?, account))
    }

    /// Takes the nickname that they have in `community`, if they have one.
    pub fn known_in(mut self, db: &Connection, community: Option<CommunityId>) -> Result<Self> {
        let sql = "SELECT name FROM nicknames WHERE account = ? AND community = ?";
        for account in self
            .accounts
            .iter()
            .filter(|it| it.platform == Platform::Discord)
        {
            if let Some(name) = db.maybe(sql, (account.id, community), value)? {
                self.name = name;
                break;
            }
        }
        Ok(self)
    }

    /// Those who have used us in `community` and whose name, nickname or id occurs in `words`.
    pub fn named_in(
        db: &Connection,
        platform: Platform,
        community: Option<CommunityId>,
        words: &str,
    ) -> Result<Vec<Person>> {
        let sql = "SELECT DISTINCT key, accounts.name, nicknames.name
                   FROM members CROSS JOIN accounts ON id = members.account
                   LEFT JOIN nicknames USING (account, community)
                   WHERE members.community = ?2 AND platform = ?1
                     AND (instr(lower(?3), lower(accounts.name)) OR instr(?3, key)
                          OR instr(lower(?3), lower(nicknames.name)))";
        db.all(sql, (platform, community, words), |row| {
            let (id, name, nickname) = tuple(row)?;
            Ok(Person {
                id,
                name,
                username: None,
                nickname,
                bot: false,
            })
        })
    }
}

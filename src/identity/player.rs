//! People, and the accounts that they speak through.

use rusqlite::{Connection, Result};
use sha2::{Digest, Sha256};

use crate::db::{Sql, tuple, value};
use crate::protocol::{AccountId, Mention, Person, Platform, PlayerId, Span, Text, on_one_line};

const LONGEST_NAME: usize = 64;

#[derive(Clone, Debug)]
pub struct Player {
    pub id: PlayerId,
    /// For showing only, never a key.
    pub name: String,
    pub accounts: Vec<Account>,
}

#[derive(Clone, Debug)]
pub struct Account {
    pub id: AccountId,
    pub platform: Platform,
    /// The platform's own id.
    pub key: String,
    pub name: String,
    pub username: Option<String>,
}

impl Account {
    pub fn exists(db: &Connection, id: AccountId) -> Result<bool> {
        db.one(
            "SELECT EXISTS (SELECT * FROM accounts WHERE id = ?)",
            [id],
            value,
        )
    }

    /// A hash that stands for it once it has been deleted. It differs with the `purpose`.
    pub fn fingerprint(&self, purpose: impl std::fmt::Display) -> [u8; 32] {
        Sha256::digest(format!("{purpose} {} {}", self.platform.name(), self.key)).into()
    }

    /// What the platform knows it by, in plain letters: a Discord username or a Matrix localpart.
    fn handle(&self) -> Option<&str> {
        let localpart = || Some(self.key.strip_prefix('@')?.split_once(':')?.0);
        self.username.as_deref().or_else(localpart)
    }
}

impl Player {
    /// What someone is called once their data has been deleted.
    pub const ERASED: &str = "Deleted player";

    pub fn load(db: &Connection, id: PlayerId) -> Result<Self> {
        let name = db.one("SELECT name FROM players WHERE id = ?", [id], value)?;
        let sql = "SELECT id, platform, key, name, username FROM accounts
                   WHERE player = ? ORDER BY id";
        let accounts = db.all(sql, [id], |row| {
            let (id, platform, key, name, username) = tuple(row)?;
            Ok(Account {
                id,
                platform,
                key,
                name,
                username,
            })
        })?;
        Ok(Self { id, name, accounts })
    }

    /// The player who has this account, with it first among their accounts.
    pub fn of_account(db: &Connection, account: AccountId) -> Result<Self> {
        let id = db.one("SELECT player FROM accounts WHERE id = ?", [account], value)?;
        Ok(Self::load(db, id)?.preferring(Some(account)))
    }

    /// Puts `account` first, so that it is the one that a ping on its platform goes to.
    pub fn preferring(mut self, account: Option<AccountId>) -> Self {
        self.accounts.sort_by_key(|other| Some(other.id) != account);
        self
    }

    /// An account that we have met before, and its player.
    pub fn find(
        db: &Connection,
        platform: Platform,
        person: &Person,
    ) -> Result<Option<(Self, AccountId)>> {
        let sql = "SELECT player, id FROM accounts WHERE platform = ? AND key = ?";
        let Some((player, account)) = db.maybe(sql, (platform, &person.id), tuple)? else {
            return Ok(None);
        };
        let player = Self::load(db, player)?.preferring(Some(account));
        Ok(Some((player, account)))
    }

    /// Somebody whom we have no row for, as seen by a request that may not write.
    pub fn unknown(person: &Person) -> (Self, AccountId) {
        let player = Self {
            id: PlayerId(0),
            name: display_name(person),
            accounts: Vec::new(),
        };
        (player, AccountId(0))
    }

    /// An account and its player, who are created if need be and take its present name.
    pub fn meet(db: &Connection, platform: Platform, person: &Person) -> Result<(Self, AccountId)> {
        let (mut player, account) = Self::meet_by_name(db, platform, person)?;
        let known = &mut player.accounts[0].username;
        if person.username.is_some() && person.username != *known {
            let sql = "UPDATE accounts SET username = ? WHERE id = ?";
            db.run(sql, (&person.username, account))?;
            known.clone_from(&person.username);
        }
        Ok((player, account))
    }

    fn meet_by_name(
        db: &Connection,
        platform: Platform,
        person: &Person,
    ) -> Result<(Self, AccountId)> {
        let name = display_name(person);
        let account = match Self::find(db, platform, person)? {
            // The stored name stays if the platform gave only an id, and on the console, where the
            // same name may be typed in any letter case.
            Some(known)
                if platform == Platform::Console
                    || known.0.accounts[0].name == name
                    || person.name == person.id =>
            {
                return Ok(known);
            }
            Some((player, account)) => {
                let sql = "UPDATE accounts SET name = ? WHERE id = ?";
                db.run(sql, (&name, account))?;
                let sql = "UPDATE players SET name = ? WHERE id = ?";
                db.run(sql, (&name, player.id))?;
                account
            }
            None => {
                let sql = "INSERT INTO accounts (platform, key, name, player) VALUES (?, ?, ?, ?)
                           RETURNING id";
                let player = Self::create(db, &name)?;
                db.one(sql, (platform, &person.id, &name, player), value)?
            }
        };
        Ok((Self::of_account(db, account)?, account))
    }

    /// A player with no account yet.
    pub fn create(db: &Connection, name: &str) -> Result<PlayerId> {
        let sql = "INSERT INTO players (name) VALUES (?) RETURNING id";
        db.one(sql, [name], value)
    }

    /// The computer at `level`, which is created if need be.
    pub fn computer(db: &Connection, level: u8) -> Result<Self> {
        let id = match db.maybe("SELECT id FROM players WHERE level = ?", [level], value)? {
            Some(id) => id,
            None => {
                let sql = "INSERT INTO players (name, level) VALUES (?, ?) RETURNING id";
                db.one(sql, (Person::COMPUTER, level), value)?
            }
        };
        Self::load(db, id)
    }

    /// Deletes a player, with their accounts, to whom nothing else refers.
    pub fn delete(db: &Connection, player: PlayerId) -> Result<()> {
        db.run("DELETE FROM accounts WHERE player = ?", [player])?;
        db.run("DELETE FROM players WHERE id = ?", [player])
            .map(drop)
    }

    pub fn erase_name(db: &Connection, player: PlayerId) -> Result<()> {
        let sql = "UPDATE players SET name = ? WHERE id = ?";
        db.run(sql, (Self::ERASED, player)).map(drop)
    }

    /// A name that stays on its line and cannot reverse the text that follows it.
    pub fn tidy(name: &str) -> String {
        let is_bidi_control =
            |c: &char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let line = on_one_line(name);
        let kept = line.chars().filter(|c| !is_bidi_control(c));
        kept.take(LONGEST_NAME).collect()
    }

    /// Makes `account` one of `player`'s.
    pub fn assign(db: &Connection, account: AccountId, player: PlayerId) -> Result<()> {
        let sql = "UPDATE accounts SET player = ? WHERE id = ?";
        db.run(sql, (player, account)).map(drop)
    }

    /// Gives a player the name of their oldest account, as after the one that named them has left.
    pub fn rename_after_an_account(db: &Connection, player: PlayerId) -> Result<()> {
        let sql = "UPDATE players
                   SET name = (SELECT name FROM accounts WHERE player = ?1 ORDER BY id)
                   WHERE id = ?1";
        db.run(sql, [player]).map(drop)
    }

    /// What a picture calls them when no font has the letters of their name. A name in ASCII
    /// needs none, and that includes the name of someone who is being deleted.
    pub fn handle(&self) -> Option<String> {
        let handle = self.accounts.iter().find_map(Account::handle);
        handle.filter(|_| !self.name.is_ascii()).map(str::to_owned)
    }

    /// Their name, in a way that notifies them.
    pub fn ping(&self) -> Text {
        let id = |account: &Account| (account.platform, account.key.clone());
        let mention = Mention {
            name: self.name.clone(),
            accounts: self.accounts.iter().map(id).collect(),
        };
        Text::from(Span::Ping(mention)).naming(self.id)
    }
}

impl From<&Player> for Text {
    /// Their name, in a way that does not notify them.
    fn from(player: &Player) -> Self {
        Self::from(&player.name).naming(player.id)
    }
}

fn display_name(person: &Person) -> String {
    Some(Player::tidy(&person.name))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| Player::tidy(&person.id))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_short_line() {
        let shown = |name: &str| {
            display_name(&Person {
                id: "17".into(),
                name: name.into(),
                username: None,
                nickname: None,
                bot: false,
            })
        };
        assert_eq!(shown(" Ann\r\n\u{1b}Lee\u{202e} "), "Ann Lee");
        assert_eq!(shown("\n"), "17");
        assert_eq!(shown(&"é".repeat(500)).chars().count(), LONGEST_NAME);
    }

    #[test]
    fn a_handle_is_the_latest_username_or_else_the_localpart() {
        let folder = tempfile::tempdir().unwrap();
        let database = crate::db::Database::open(folder.path()).unwrap();
        let db = &database.connection;
        let handle = |platform, id: &str, name: &str, username: Option<&str>| {
            let person = Person {
                name: name.into(),
                username: username.map(str::to_owned),
                ..Person::named(id)
            };
            let (player, _) = Player::meet(db, platform, &person).unwrap();
            assert_eq!(
                Player::load(db, player.id).unwrap().handle(),
                player.handle()
            );
            player.handle()
        };
        for (platform, id, name, username, expected) in [
            (Platform::Discord, "17", "محمد", None, None),
            (Platform::Discord, "17", "محمد", Some("mo"), Some("mo")),
            (Platform::Discord, "17", "محمد", Some("mo2"), Some("mo2")),
            (Platform::Discord, "17", "محمد", None, Some("mo2")),
            (
                Platform::Matrix,
                "@wang:x.org:8448",
                "王",
                None,
                Some("wang"),
            ),
            (Platform::Matrix, "@ann:x.org", Player::ERASED, None, None),
        ] {
            assert_eq!(handle(platform, id, name, username).as_deref(), expected);
        }
    }
}

//! The channels, threads, rooms and direct chats that we post to.

use rusqlite::{Connection, Result, Row};

use super::{Account, Player};
use crate::db::{Columns, Sql, value};
use crate::protocol::{
    AccountId, Address, CommunityId, Link, PlaceId, Platform, Span, Text, Venue,
};
use crate::time::Moment;

#[derive(Clone, Debug)]
pub struct Place {
    pub id: PlaceId,
    pub platform: Platform,
    pub kind: PlaceKind,
    pub community: Option<CommunityId>,
    pub address: Address,
    /// See [`Venue::open`].
    pub open: bool,
    /// See [`Venue::small`].
    pub small: bool,
    /// See [`Venue::reply_only`].
    pub reply_only: bool,
    /// Set while it refuses our posts.
    pub parked: Option<Parked>,
}

#[derive(Clone, Debug)]
pub struct Parked {
    pub since: Moment,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlaceKind {
    Channel,
    /// A thread that somebody else started, which may be more private than its channel.
    Thread,
    /// A thread with this title, which our first post there will start.
    Planned(String),
    /// What a planned thread became. Where none could be started, its posts go to the channel.
    Ours,
    /// Wherever the account named by the address gets direct messages.
    Person,
}

impl Place {
    pub fn load(db: &Connection, id: PlaceId) -> Result<Self> {
        db.one("SELECT * FROM places WHERE id = ?", [id], Self::from_row)
    }

    /// The place that a request came from, if we know it.
    pub fn find(db: &Connection, platform: Platform, address: &Address) -> Result<Option<Self>> {
        // The `+` spares SQLite a temporary table for the two kinds.
        let sql = "SELECT * FROM places WHERE platform = ?1 AND channel = ?2 AND thread IS ?3
                   AND +kind IN (iif(?3 IS NULL, 'channel', 'ours'), 'thread')
                   ORDER BY kind, id LIMIT 1";
        let key = (platform, &address.channel, &address.thread);
        db.maybe(sql, key, Self::from_row)
    }

    /// The place that a request came from, created or brought up to date. A request is also the
    /// sign that a parked place is worth another try.
    pub fn visit(db: &Connection, platform: Platform, venue: &Venue) -> Result<Self> {
        let (address, open, small) = (&venue.address, venue.open, venue.small);
        let mut missing = venue.missing_permissions.iter();
        if missing.all(|missing| missing.fallback.is_some()) {
            Self::probe_soon(db, platform, &address.channel)?;
        }
        // On Matrix a direct chat becomes a community when a third member comes, and back again.
        let is_current = |place: &Self| {
            (place.open, place.small, place.reply_only) == (open, small, venue.reply_only)
                && place.address.community == address.community
        };
        let id = match Self::find(db, platform, address)? {
            Some(place) if is_current(&place) => return Ok(place),
            Some(place) => place.id,
            None => {
                let sql = "INSERT INTO places (platform, kind, channel, thread)
                           VALUES (?1, iif(?3 IS NULL, 'channel', 'thread'), ?2, ?3) RETURNING id";
                db.one(sql, (platform, &address.channel, &address.thread), value)?
            }
        };
        let key = address.community.as_deref();
        let community = key.map(|key| community(db, platform, key)).transpose()?;
        let sql = "UPDATE places SET community = ?, community_key = ?, open = ?, small = ?,
                   reply_only = ? WHERE id = ?";
        db.run(sql, (community, key, open, small, venue.reply_only, id))?;
        Self::load(db, id)
    }

    /// A place that we have no row for, as seen by a request that may not write.
    pub fn unknown(platform: Platform, venue: &Venue) -> Self {
        Self {
            id: PlaceId(0),
            platform,
            kind: PlaceKind::Channel,
            community: None,
            address: venue.address.clone(),
            open: venue.open,
            small: venue.small,
            reply_only: venue.reply_only,
            parked: None,
        }
    }

    /// Where `account` gets direct messages.
    pub fn of_person(db: &Connection, account: &Account) -> Result<Self> {
        let key = (account.platform, &account.key);
        let sql = "SELECT * FROM places WHERE platform = ? AND channel = ? AND thread IS NULL
                   AND kind = 'person'";
        if let Some(place) = db.maybe(sql, key, Self::from_row)? {
            return Ok(place);
        }
        let sql = "INSERT INTO places (platform, kind, channel, small)
                   VALUES (?, 'person', ?, 1) RETURNING *";
        db.one(sql, key, Self::from_row)
    }

    /// Where `player`'s first account gets direct messages. That chat may be parked.
    pub fn direct_chat(db: &Connection, player: &Player) -> Result<Option<Self>> {
        let of_person = |account| Self::of_person(db, account);
        player.accounts.first().map(of_person).transpose()
    }

    /// A place for a game or an event that starts here: a new thread in this channel, unless that
    /// would be more public than this place, or there is nobody else to disturb.
    pub fn branch(&self, db: &Connection, title: &str) -> Result<Self> {
        if self.small || self.community.is_none() || self.kind == PlaceKind::Thread {
            return Ok(self.clone());
        }
        let sql = "INSERT INTO places
                       (platform, kind, community, community_key, channel, title, open)
                   SELECT platform, 'planned', community, community_key, channel, ?, open
                   FROM places WHERE id = ? RETURNING *";
        db.one(sql, (title, self.id), Self::from_row)
    }

    /// Records the thread that one of our places has, or that it must do without.
    pub fn settle_thread(db: &Connection, id: PlaceId, thread: Option<&str>) -> Result<()> {
        let sql = "UPDATE places SET kind = 'ours', thread = ? WHERE id = ?";
        db.run(sql, (thread, id)).map(drop)
    }

    /// Notes that `account` has used us in this community, and so can be found there by name.
    pub fn note_member(&self, db: &Connection, account: AccountId) -> Result<()> {
        if let Some(community) = self.community {
            let sql = "INSERT OR IGNORE INTO members VALUES (?, ?)";
            db.run(sql, (account, community))?;
        }
        Ok(())
    }

    /// Changes the title of a place that has one.
    pub fn retitle(db: &Connection, id: PlaceId, title: &str) -> Result<()> {
        let sql = "UPDATE places SET title = ? WHERE id = ? AND title IS NOT NULL";
        db.run(sql, (title, id)).map(drop)
    }

    /// Forgets where a place is. The row stays, since seats refer to it.
    pub fn erase(db: &Connection, id: PlaceId, now: Moment) -> Result<()> {
        let sql = "UPDATE places SET channel = '', thread = NULL, title = NULL, parked_at = ?,
                   parked_for = 'erased', probe_at = NULL WHERE id = ?";
        db.run(sql, (now, id)).map(drop)
    }

    /// Carries a channel that is its own community to the one that replaces it. Its threads
    /// cannot follow, so what was in them goes on in the new channel.
    pub fn relocate(db: &Connection, platform: Platform, old: &str, new: &str) -> Result<()> {
        let keys = (platform, old, new);
        let sql = "UPDATE OR REPLACE community_keys SET key = ?3 WHERE platform = ?1 AND key = ?2";
        db.run(sql, keys)?;
        let sql = "UPDATE places SET channel = ?3, thread = iif(channel = ?3, thread, NULL),
                       kind = iif(kind = 'thread' AND channel = ?2, 'ours', kind),
                       community_key = iif(community_key IS NULL, NULL, ?3),
                       community = iif(community IS NULL, NULL,
                           (SELECT community FROM community_keys WHERE platform = ?1 AND key = ?3)),
                       probe_at = iif(parked_at IS NULL, NULL, 0)
                   WHERE platform = ?1 AND channel IN (?2, ?3)";
        db.run(sql, keys).map(drop)
    }

    /// Whether a post to one of the two shows up in the other.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.shares_channel_with(other) && self.address.thread == other.address.thread
    }

    pub fn shares_channel_with(&self, other: &Self) -> bool {
        self.platform == other.platform && self.address.channel == other.address.channel
    }

    /// Whether everyone who can read `here` is known to be able to read this place too.
    pub fn is_visible_from(&self, here: &Self) -> bool {
        let as_public_as_its_channel = self.kind != PlaceKind::Thread;
        self.is_same_as(here)
            || as_public_as_its_channel && self.shares_channel_with(here)
            || self.open && self.community.is_some() && self.community == here.community
    }

    pub fn link(&self) -> Text {
        Span::Link(Link {
            platform: self.platform,
            address: self.address.clone(),
        })
        .into()
    }

    /// Reads a row that begins with `places.*`.
    pub fn from_row(row: &Row) -> Result<Self> {
        Ok(Self::from_first_columns(row)?.0)
    }

    /// The same, and gives the columns that follow. A new column of `places` must be read here.
    pub fn from_first_columns<'a>(row: &'a Row<'a>) -> Result<(Self, Columns<'a>)> {
        let mut row = Columns::of(row);
        let (id, platform, kind, community) =
            (row.next()?, row.next()?, row.next::<String>()?, row.next()?);
        let address = Address {
            community: row.next()?,
            channel: row.next()?,
            thread: row.next()?,
        };
        let title: Option<String> = row.next()?;
        let (open, small) = (row.next()?, row.next()?);
        let (since, reason): (Option<_>, Option<_>) = (row.next()?, row.next()?);
        let parked = since
            .zip(reason)
            .map(|(since, reason)| Parked { since, reason });
        let reply_only = row.next()?;
        let (_probe_at, _running_seats): (Option<Moment>, i64) = (row.next()?, row.next()?);
        let kind = match kind.as_str() {
            "channel" => PlaceKind::Channel,
            "thread" => PlaceKind::Thread,
            "planned" => PlaceKind::Planned(title.unwrap_or_default()),
            "person" => PlaceKind::Person,
            _ => PlaceKind::Ours,
        };
        let place = Self {
            id,
            platform,
            kind,
            community,
            address,
            open,
            small,
            reply_only,
            parked,
        };
        Ok((place, row))
    }
}

fn community(db: &Connection, platform: Platform, key: &str) -> Result<CommunityId> {
    let sql = "SELECT community FROM community_keys WHERE platform = ? AND key = ?";
    if let Some(known) = db.maybe(sql, (platform, key), value)? {
        return Ok(known);
    }
    let sql = "INSERT INTO communities DEFAULT VALUES RETURNING id";
    let id = db.one(sql, [], value)?;
    let sql = "INSERT INTO community_keys VALUES (?, ?, ?)";
    db.run(sql, (platform, key, id))?;
    Ok(id)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::db::Database;

    #[test]
    fn a_direct_chat_is_a_community_for_as_long_as_others_are_in_it() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(folder.path()).unwrap();
        let [first, shared, alone, again] = [false, true, false, true].map(|has_others| {
            let address = Address {
                community: has_others.then(|| "!room".into()),
                channel: "!room".into(),
                thread: None,
            };
            let venue = Venue {
                address,
                ..Venue::default()
            };
            let place = Place::visit(&database.connection, Platform::Matrix, &venue).unwrap();
            (place.id, place.community)
        });
        assert_eq!(first, (shared.0, None));
        assert!(shared.1.is_some());
        assert_eq!((alone, again), (first, shared));
    }
}

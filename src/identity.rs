//! Who and where: from a platform's own ids to our players, places and communities.

mod nickname;
mod parking;
mod place;
mod player;

pub use place::{Place, PlaceKind};
pub use player::{Account, Player};

/// What is held here on the player `?1`, for `privacy export`.
pub const EXPORT: &[(&str, &str)] = &[
    (
        "accounts",
        "SELECT platform, key AS id, name, username FROM accounts
         WHERE player = ?1 ORDER BY accounts.id",
    ),
    (
        "nicknames",
        "SELECT community, nicknames.name FROM nicknames JOIN accounts ON id = account
         WHERE player = ?1",
    ),
    (
        "communities",
        "SELECT community FROM members JOIN accounts ON id = account WHERE player = ?1",
    ),
];

/// These run last, since other tables refer to accounts.
pub const ERASE: &[&str] = &[
    "DELETE FROM members WHERE account IN (SELECT id FROM accounts WHERE player = ?1)",
    "DELETE FROM nicknames WHERE account IN (SELECT id FROM accounts WHERE player = ?1)",
    "DELETE FROM accounts WHERE player = ?1",
];

//! A channel's game in the database.

use std::time::Duration;

use rusqlite::Row;

use crate::chess::Color;
use crate::club::bars;
use crate::db::Sql;
use crate::games::StoredGame;
use crate::games::name::Name;
use crate::games::options::game_number;
use crate::identity::{Place, Player};
use crate::protocol::{AccountId, Code, GameId, Result, text};
use crate::runtime::{Call, Context};
use crate::time::{Moment, millis};

pub struct VoteGame {
    pub id: i64,
    pub place: Place,
    pub starter: Option<AccountId>,
    /// The opponent, until they have accepted.
    pub invited: Option<AccountId>,
    pub game: Option<GameId>,
    /// The channel's side.
    pub color: Color,
    /// How long a round lasts.
    pub length: Duration,
    /// The revision of the game that the last round was opened for.
    pub revision: Option<i64>,
    /// When that round's countdown began.
    pub since: Moment,
    /// The countdown ran out with no votes.
    pub idle: bool,
}

impl VoteGame {
    pub fn create(cx: &Context, call: &Call, color: Color, length: Duration) -> Result<Self> {
        let sql = "INSERT INTO vote_games (place, starter, side, length) VALUES (?, ?, ?, ?)
                   RETURNING *";
        let row = (call.place.id, call.account, color, millis(length));
        Ok(cx.db.one(sql, row, |row| Self::from_row(cx, row))?)
    }

    pub fn find(cx: &Context, id: i64) -> Result<Option<Self>> {
        let sql = "SELECT * FROM vote_games WHERE id = ?";
        Ok(cx.db.maybe(sql, [id], |row| Self::from_row(cx, row))?)
    }

    fn from_row(cx: &Context, row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            place: Place::load(cx.db, row.get("place")?)?,
            starter: row.get("starter")?,
            invited: row.get("invited")?,
            game: row.get("game")?,
            color: row.get("side")?,
            length: Duration::from_millis(row.get("length")?),
            revision: row.get("revision")?,
            since: row.get("since")?,
            idle: row.get("idle")?,
        })
    }

    pub fn of_game(cx: &Context, game: GameId) -> Result<Option<Self>> {
        let sql = "SELECT * FROM vote_games WHERE game = ?";
        Ok(cx.db.maybe(sql, [game], |row| Self::from_row(cx, row))?)
    }

    /// The one that those in `here` play: their thread's own, or else their channel's.
    pub fn at(cx: &Context, here: &Place) -> Result<Option<Self>> {
        let sql = "SELECT vote_games.* FROM vote_games CROSS JOIN places ON places.id = place
                   WHERE platform = ?1 AND channel = ?2 AND (thread IS NULL OR thread = ?3)
                   ORDER BY thread IS NULL";
        let address = (here.platform, &here.address.channel, &here.address.thread);
        Ok(cx.db.maybe(sql, address, |row| Self::from_row(cx, row))?)
    }

    /// The one where `call` was made, unless the call names another game or invitation.
    pub fn meant_by(cx: &Context, call: &Call) -> Result<Self> {
        let games = match Name::given(cx, call) {
            Some(name) => Some(name.watchable()?),
            None => game_number(call).map(|game| vec![game]),
        };
        let invitation = call.args.number(super::INVITATION);
        let meant = Self::at(cx, &call.place)?.filter(|vote| {
            (games.as_ref()).is_none_or(|games| vote.game.is_some_and(|game| games.contains(&game)))
                && invitation.is_none_or(|id| vote.id == id && vote.invited.is_some())
        });
        meant.ok_or_else(|| match call.pressed {
            true => Code::Stale.because(text!("That vote is over, so nothing was changed.")),
            false => Code::NoGame.because(text!(
                "This channel is playing no game by vote. `/vote start` begins one against the \
                 computer, and `/help vote` says more."
            )),
        })
    }

    /// Its game, or a refusal while that has not been accepted.
    pub fn load_game(&self, cx: &Context) -> Result<StoredGame> {
        if let Some(id) = self.game {
            return StoredGame::load(cx, id);
        }
        let invited = self
            .invited
            .map(|account| Player::of_account(cx.db, account));
        Err(Code::NoGame.because(text!(
            "The channel's game begins once {} has said `/vote accept`.",
            invited.transpose()?.as_ref()
        )))
    }

    /// Whether an admin has barred `player` from play where it is.
    pub fn is_barred(&self, cx: &Context, player: &Player) -> Result<bool> {
        let is_barred = |community| bars::is_barred(cx, community, player);
        self.place.community.map_or(Ok(false), is_barred)
    }

    pub fn save(&self, cx: &Context) -> Result<()> {
        let sql = "UPDATE vote_games SET invited = ?, game = ?, revision = ?, since = ?, idle = ?
                   WHERE id = ?";
        let state = (
            self.invited,
            self.game,
            self.revision,
            self.since,
            self.idle,
            self.id,
        );
        cx.db.run(sql, state)?;
        Ok(())
    }

    pub fn delete(&self, cx: &Context) -> Result<()> {
        cx.db
            .run("DELETE FROM vote_games WHERE id = ?", [self.id])?;
        Ok(())
    }
}

//! A channel's game in the database.

use std::time::Duration;

use crate::chess::Color;
use crate::club::bars;
use crate::db::{Sql, value};
use crate::games::StoredGame;
use crate::games::options::GAME;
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
                   RETURNING id";
        let row = (call.place.id, call.account, color, millis(length));
        let created = Self::find(cx, cx.db.one(sql, row, value)?)?;
        Ok(created.ok_or_else(|| anyhow::anyhow!("a new vote game is missing"))?)
    }

    pub fn find(cx: &Context, id: i64) -> Result<Option<Self>> {
        let sql = "SELECT * FROM vote_games WHERE id = ?";
        Ok(cx.db.maybe(sql, [id], |row| {
            Ok(Self {
                id,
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
        })?)
    }

    pub fn of_game(cx: &Context, game: GameId) -> Result<Option<Self>> {
        let sql = "SELECT id FROM vote_games WHERE game = ?";
        let id = cx.db.maybe(sql, [game], value)?;
        id.map_or(Ok(None), |id| Self::find(cx, id))
    }

    /// The one that those in `here` play: their thread's own, or else their channel's.
    pub fn at(cx: &Context, here: &Place) -> Result<Option<Self>> {
        let sql = "SELECT vote_games.id FROM vote_games CROSS JOIN places ON places.id = place
                   WHERE platform = ?1 AND channel = ?2 AND (thread IS NULL OR thread = ?3)
                   ORDER BY thread IS NULL";
        let address = (here.platform, &here.address.channel, &here.address.thread);
        let id = cx.db.maybe(sql, address, value)?;
        id.map_or(Ok(None), |id| Self::find(cx, id))
    }

    /// The one where `call` was made, unless the call names another game or invitation.
    pub fn meant_by(cx: &Context, call: &Call) -> Result<Self> {
        let game = call.args.number(GAME).map(GameId);
        let invitation = call.args.number(super::INVITATION);
        let meant = Self::at(cx, &call.place)?.filter(|vote| {
            game.is_none_or(|game| vote.game == Some(game))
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
        let invited = self.invited.map(|account| Player::behind(cx.db, account));
        Err(Code::NoGame.because(text!(
            "The channel's game begins once {} has said `/vote accept`.",
            invited.transpose()?.as_ref()
        )))
    }

    /// Whether an admin has barred `player` from play where it is.
    pub fn bars(&self, cx: &Context, player: &Player) -> Result<bool> {
        (self.place.community).map_or(Ok(false), |community| {
            bars::is_barred(cx, community, player)
        })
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

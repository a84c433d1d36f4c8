//! A challenge on a ladder, from being made until its game is a week old.

use std::time::Duration;

use rusqlite::Params;

use super::Ladder;
use crate::club::vacations;
use crate::db::{Sql, tuple, value};
use crate::identity::Player;
use crate::protocol::{CommunityId, GameId, PlayerId, Result, Text, text};
use crate::runtime::Context;
use crate::time::{DAY, Moment};

/// After a challenge that won nothing, how long until the same can be made again.
pub const REPEAT_WAIT: Duration = DAY.saturating_mul(7);
/// Whoever leaves this many challenges in a row unanswered is taken off the ladder.
const MOST_IGNORED: u32 = 2;

pub struct LadderChallenge {
    /// The same as that of the challenge.
    pub id: i64,
    pub community: CommunityId,
    pub challenger: PlayerId,
    pub defender: PlayerId,
    pub made: Moment,
    /// It is on the usual terms, so refusing it costs the place.
    pub is_binding: bool,
    /// When its game ended, or it was refused or withdrawn.
    pub ended: Option<Moment>,
    /// It has won the challenger a place.
    pub has_won: bool,
}

impl LadderChallenge {
    pub fn insert(&self, cx: &Context) -> Result<()> {
        let sql = "DELETE FROM ladder_challenges WHERE community = ? AND ended <= ?";
        cx.db.run(sql, (self.community, cx.now - REPEAT_WAIT))?;
        let sql = "INSERT INTO ladder_challenges VALUES (?, ?, ?, ?, ?, ?, NULL, NULL, 0)";
        let row = (
            self.id,
            self.community,
            self.challenger,
            self.defender,
            self.made,
            self.is_binding,
        );
        cx.db.run(sql, row)?;
        Ok(())
    }

    pub fn find(cx: &Context, id: i64) -> Result<Option<Self>> {
        Ok(Self::select(cx, "id", [id])?.pop())
    }

    pub fn of_game(cx: &Context, game: GameId) -> Result<Option<Self>> {
        Ok(Self::select(cx, "game", [game])?.pop())
    }

    pub fn all_in(cx: &Context, community: CommunityId) -> Result<Vec<Self>> {
        Self::select(cx, "community", [community])
    }

    fn select(cx: &Context, column: &str, wanted: impl Params) -> Result<Vec<Self>> {
        let sql = format!(
            "SELECT id, community, challenger, defender, made, is_binding, ended, has_won
             FROM ladder_challenges WHERE {column} = ?"
        );
        Ok(cx.db.all(&sql, wanted, |row| {
            let (id, community, challenger, defender, made, is_binding, ended, has_won) =
                tuple(row)?;
            Ok(Self {
                id,
                community,
                challenger,
                defender,
                made,
                is_binding,
                ended,
                has_won,
            })
        })?)
    }

    /// When a challenge that would have expired at `due` does, given the defender's vacations.
    pub fn expires(&self, cx: &Context, due: Moment) -> Result<Moment> {
        let vacations = vacations::taken_since(cx, self.defender, self.made)?.into_iter();
        Ok(vacations.fold(due, |due, (began, ends)| {
            due + ends.since(began.max(self.made))
        }))
    }

    // Each of these changes the ladder as the rules say, and gives the news of that.

    pub fn after_decline(&self, cx: &Context) -> Result<Text> {
        self.note_answer(cx)?;
        self.after_refusal(cx)
    }

    pub fn after_expiry(&self, cx: &Context) -> Result<Text> {
        let news = self.after_refusal(cx)?;
        let sql = "UPDATE ladder_places SET ignored = ignored + ?
                   WHERE player = ? AND community = ? RETURNING ignored";
        let counted = (self.is_binding, self.defender, self.community);
        if cx.db.maybe(sql, counted, value)? < Some(MOST_IGNORED) {
            return Ok(news);
        }
        super::remove(cx, self.community, self.defender)?;
        Ok(text!(
            "{} {} has left {} challenges in a row unanswered, and is off the ladder until they \
             `/ladder join` again.",
            news,
            self.name(cx, self.defender)?,
            MOST_IGNORED
        ))
    }

    pub fn after_game(&self, cx: &Context, winner: Option<PlayerId>) -> Result<Text> {
        let sql = "UPDATE ladder_challenges SET ended = ? WHERE id = ?";
        cx.db.run(sql, (cx.now, self.id))?;
        let sql = "UPDATE ladder_places SET active = ? WHERE player IN (?, ?) AND community = ?";
        cx.db.run(
            sql,
            (cx.now, self.challenger, self.defender, self.community),
        )?;
        match winner == Some(self.challenger) {
            true => self.climb(cx),
            false => Ok(text!(
                "{} keeps their place on the ladder.",
                self.name(cx, self.defender)?
            )),
        }
    }

    fn after_refusal(&self, cx: &Context) -> Result<Text> {
        match self.is_binding {
            true => self.climb(cx),
            false => Ok(text!(
                "It was not on the usual terms, so the ladder stays as it is."
            )),
        }
    }

    fn note_answer(&self, cx: &Context) -> Result<()> {
        let sql = "UPDATE ladder_places SET ignored = 0 WHERE player = ? AND community = ?";
        cx.db.run(sql, (self.defender, self.community))?;
        Ok(())
    }

    /// Gives the challenger the defender's place, unless they have passed it meanwhile.
    fn climb(&self, cx: &Context) -> Result<Text> {
        let Some(mut ladder) = Ladder::of(cx, self.community)? else {
            return Ok(Text::default());
        };
        let places = (ladder.index_of(self.challenger)).zip(ladder.index_of(self.defender));
        let Some((from, to)) = places.filter(|(from, to)| from > to) else {
            return Ok(text!("The ladder stays as it is."));
        };
        ladder.shift(cx, from, to)?;
        cx.db.run(
            "UPDATE ladder_challenges SET has_won = 1 WHERE id = ?",
            [self.id],
        )?;
        Ok(text!(
            "{} climbs to *place {}* on the ladder, and {} is now in place {}.",
            self.name(cx, self.challenger)?,
            to + 1,
            self.name(cx, self.defender)?,
            to + 2
        ))
    }

    fn name(&self, cx: &Context, player: PlayerId) -> Result<Text> {
        let player = Player::load(cx.db, player)?.known_in(cx.db, Some(self.community))?;
        Ok(Text::from(&player))
    }
}

/// Notes that `challenge` has been accepted and has become `game`.
pub fn note_game(cx: &Context, challenge: &LadderChallenge, game: GameId) -> Result<()> {
    cx.db.run(
        "UPDATE ladder_challenges SET game = ? WHERE id = ?",
        (game, challenge.id),
    )?;
    challenge.note_answer(cx)
}

/// For any challenge that closes with no game. A binding one starts the wait, or two friends could
/// keep everybody else from the defender by withdrawing and making it again.
pub fn close_challenge(cx: &Context, id: i64) -> Result<()> {
    let sql = "DELETE FROM ladder_challenges WHERE id = ? AND game IS NULL AND NOT is_binding";
    cx.db.run(sql, [id])?;
    let sql = "UPDATE ladder_challenges SET ended = ? WHERE id = ? AND game IS NULL";
    cx.db.run(sql, (cx.now, id))?;
    Ok(())
}

//! The start of a game, however it was arranged: the limit on games, its thread and first posts.

use super::store::NewGame;
use super::{StoredGame, newcomer};
use crate::chess::{ByColor, Color, Position, Variant};
use crate::db::{Sql, value};
use crate::identity::Player;
use crate::protocol::{Code, Message, Outcome, Platform, Result, Text, Topic, text};
use crate::runtime::{Call, Context};

impl NewGame {
    /// The title for the thread of the next game.
    pub fn next_title(cx: &Context, names: ByColor<&str>) -> Result<String> {
        let ByColor { white, black } = names;
        Ok(format!("Game {}: {white} vs {black}", Self::next_id(cx)?))
    }
}

impl StoredGame {
    /// Says that a new game is on and on what `terms`, posts its board and starts its clock.
    pub fn open(&self, cx: &Context, terms: Text) -> Result<Outcome> {
        let headline = text!(
            "*Game {}* is on: {} has White and {} has Black; {}.",
            self.id,
            self.player(Color::White),
            self.player(Color::Black),
            terms
        );
        let opening = self.announce(cx, |view| {
            // Matrix has no button to sign in with, and some of its clients show no caption.
            let is_matrix = self.seats[view.side].place.platform == Platform::Matrix;
            let link = (view.link().filter(|_| is_matrix)).map(|link| {
                text!(
                    "\n{} · to move there, sign in once with `/web game:{}`",
                    link,
                    self.id
                )
            });
            Message::from(headline.clone().and(link)).on(Topic::Game(self.id))
        })?;
        let board = self.announce_turn(cx, |_| Text::default())?;
        self.save_and_notify(cx, newcomer::advise(cx, self, opening.then(board))?)
    }
}

/// Refuses `asker` if `player` has as many games running as one person may.
pub fn ensure_room(cx: &Context, player: &Player, asker: &Player) -> Result<()> {
    let sql = "SELECT count(*) FROM seats WHERE player = ? AND running = 1";
    let running: u32 = cx.db.one(sql, [player.id], value)?;
    if running < cx.limits.games {
        return Ok(());
    }
    let who = match player.id == asker.id {
        true => text!("You have"),
        false => text!("{} has", player),
    };
    Err(Code::Limit.because(text!(
        "{} {} games running, which is the most allowed. One must end first.",
        who,
        running
    )))
}

/// Names the permissions that a game here will have to do without.
pub fn warn_of_missing_permissions(call: &Call) -> Outcome {
    let notes = call.missing_permissions.iter().filter_map(|missing| {
        Some(text!(
            "I lack the {} permission here, so {}.",
            missing.permission,
            missing.fallback?
        ))
    });
    let notes = Text::join(notes, " ");
    if notes.is_empty() {
        Outcome::default()
    } else {
        Outcome::answer(notes.and(" An admin can grant that."))
    }
}

/// The position that a game of `variant` starts from, which for Chess960 is a random one.
pub fn start_position(variant: Variant) -> Position {
    match variant {
        Variant::Standard => Position::start(),
        Variant::Chess960 => Position::chess960(rand::random_range(0..960)),
    }
}

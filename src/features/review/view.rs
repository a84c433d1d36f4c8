//! A review on its game's web page.

use super::report::ReviewReport;
use super::request;
use super::store::{self, Review};
use crate::chess::Color;
use crate::db::{Sql, value};
use crate::games::StoredGame;
use crate::protocol::views::{GameExtras, ReviewState};
use crate::protocol::{GameId, Result};
use crate::runtime::Context;

pub fn add(cx: &Context, id: GameId, _: Option<Color>, extras: &mut GameExtras) -> Result<()> {
    if cx
        .db
        .one("SELECT reason IS NULL FROM games WHERE id = ?", [id], value)?
    {
        return Ok(());
    }
    let stored = StoredGame::load(cx, id)?;
    extras.review = match Review::find(cx, id)? {
        None => request::is_worthwhile(&stored).then_some(ReviewState::Possible),
        Some(review) if review.finished => {
            let view = ReviewReport::new(cx, &stored, review)?.view();
            Some(ReviewState::Finished(view.into()))
        }
        Some(review) => Some(ReviewState::Running {
            done: review.done,
            positions: store::positions(&stored),
        }),
    };
    Ok(())
}

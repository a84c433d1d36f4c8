//! A review on its game's web page.

use super::report::ReviewReport;
use super::request;
use super::store::{self, Review};
use crate::db::{Sql, value};
use crate::games::StoredGame;
use crate::protocol::views::{GameExtras, ReviewState, Viewer};
use crate::protocol::{GameId, Result};
use crate::runtime::Context;

pub fn add(cx: &Context, id: GameId, viewer: Viewer, extras: &mut GameExtras) -> Result<()> {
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
            // Nobody else can open the page of an import that is not shared.
            let importer = stored
                .import
                .as_ref()
                .filter(|it| !it.is_shared)
                .map(|it| it.by);
            let reader = viewer.seat.map(|side| stored.player(side).id).or(importer);
            let can_see = |running: &StoredGame| {
                Ok(reader.is_some_and(|it| running.belongs_to(it)) || running.is_watchable(cx)?)
            };
            let view = ReviewReport::new(cx, &stored, &review, can_see)?.view();
            Some(ReviewState::Finished(view.into()))
        }
        Some(review) => Some(ReviewState::Running {
            done: review.done,
            positions: store::positions(&stored),
        }),
    };
    Ok(())
}

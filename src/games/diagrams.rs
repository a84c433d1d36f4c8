//! The positions that have been shown to a channel, kept so that they can be explored.

use super::movetext::{read_line, write_moves};
use crate::chess::Line;
use crate::db::{Sql, tuple, value};
use crate::identity::Place;
use crate::protocol::{Code, PlaceId, Result, text};
use crate::runtime::Context;

/// How many of one place's diagrams are kept.
const KEPT: usize = 100;

/// Stores `line` as shown in `place`, and gives its number.
pub fn store(cx: &Context, place: &Place, line: &Line) -> Result<i64> {
    let sql = "INSERT INTO diagrams VALUES (NULL, ?, ?, ?, ?) RETURNING id";
    let (start, moves) = (line.start(), write_moves(line, 0));
    let id = cx
        .db
        .one(sql, (place.id, start.variant(), start.fen(), moves), value)?;
    let sql = "DELETE FROM diagrams WHERE id IN (
                   SELECT id FROM diagrams WHERE place = ? ORDER BY id DESC LIMIT -1 OFFSET ?)";
    cx.db.run(sql, (place.id, KEPT))?;
    Ok(id)
}

/// The diagram with this number. One that cannot be seen from `here` is reported as missing.
pub fn visible(cx: &Context, here: &Place, id: i64) -> Result<Line> {
    let sql = "SELECT place, variant, start, moves FROM diagrams WHERE id = ?";
    if let Some((place, variant, start, moves)) =
        cx.db.maybe(sql, [id], tuple::<(_, _, String, String)>)?
        && Place::load(cx.db, place)?.is_visible_from(here)
    {
        return Ok(read_line(variant, &start, &moves)?);
    }
    Err(Code::NoGame.because(text!(
        "There is no diagram {} here. `/diagram` and a position makes one.",
        id
    )))
}

/// The number of the last diagram in `place`.
pub fn latest(cx: &Context, place: &Place) -> Result<Option<i64>> {
    let sql = "SELECT max(id) FROM diagrams WHERE place = ?";
    Ok(cx.db.one(sql, [place.id], value)?)
}

pub fn erase(cx: &Context, place: PlaceId) -> Result<()> {
    cx.db.run("DELETE FROM diagrams WHERE place = ?", [place])?;
    Ok(())
}

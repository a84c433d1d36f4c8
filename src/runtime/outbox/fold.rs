//! A board that a newer one overtakes while it is held up becomes part of that one.

use anyhow::Result;
use rusqlite::Connection;

use super::{remove, tracked};
use crate::db::{Json, Sql, tuple, value};
use crate::protocol::{Message, Text};
use crate::time::Moment;

/// Older news than fits in this many bytes is left out.
const LONGEST_NEWS: usize = 300;

/// The next board of the same game in the same place, if `post` is a board.
pub fn overtaker(db: &Connection, post: i64) -> rusqlite::Result<Option<i64>> {
    let sql = "SELECT min(newer.id) FROM outbox AS older
               JOIN outbox AS newer USING (place, board_of) WHERE older.id = ?1 AND newer.id > ?1";
    db.one(sql, [post], value)
}

/// The newer board takes over the older one's news and its turn in the queue.
pub fn into_overtaker(db: &Connection, older: i64) -> Result<()> {
    let Some(newer) = overtaker(db, older)? else {
        return Ok(());
    };
    let sql = "SELECT message, due FROM outbox WHERE id = ?";
    let load = |id: i64| db.one(sql, [id], tuple::<(Json<Message>, Moment)>);
    let ((Json(old), due), (Json(mut new), _)) = (load(older)?, load(newer)?);
    new.is_caption &= old.is_caption;
    let news = old.board.map(|board| board.news);
    let news = news.filter(|news| news.plain().len() <= LONGEST_NEWS);
    if let (Some(news), Some(board)) = (news, &mut new.board) {
        board.news = Text::join([news.clone(), board.news.clone()], " ");
        new.text = Text::join([news, new.text], " ");
    }
    let sql = "UPDATE outbox SET message = ?, due = min(due, ?) WHERE id = ?";
    db.run(sql, (Json(new), due, newer))?;
    tracked::pass_clock_on(db, older, newer)?;
    Ok(remove(db, older)?)
}

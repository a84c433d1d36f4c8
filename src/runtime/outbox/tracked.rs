//! Posts that are remembered after delivery: a clock may wait for one, and it is edited once its
//! topic is out of date. None is tracked on the console, which shows every post at once.

use std::time::Duration;

use rusqlite::{Connection, Result};

use super::{Destination, EditDelivery, Receipt};
use crate::db::{Json, Sql, sweep, tuple, value};
use crate::identity::Place;
use crate::protocol::{Edit, GameId, Message, PlaceId, Platform, Post, Topic};
use crate::runtime::{Context, Subject};
use crate::time::{DAY, Moment};

/// An older post is forgotten, and stays as it is.
const LIFETIME: Duration = DAY.saturating_mul(2 * 365);

pub(super) fn begin(db: &Connection, id: i64, post: &Post, now: Moment) -> Result<()> {
    let Message {
        topic: Some(topic),
        board,
        ..
    } = &post.message
    else {
        return Ok(());
    };
    let starts_clock = board.as_ref().is_some_and(|board| board.starts_clock);
    let sql = "INSERT INTO tracked_posts (post, place, topic, starts_clock, queued)
               SELECT ?, id, ?, ?, ? FROM places WHERE id = ? AND platform != 'console'";
    if db.run(sql, (id, topic, starts_clock, now, post.place))? > 0 {
        let sql = "DELETE FROM tracked_posts
                   WHERE post = (SELECT min(post) FROM tracked_posts) AND queued < ?";
        sweep(db, sql, [now - LIFETIME])?;
    }
    Ok(())
}

pub(super) fn forget(db: &Connection, post: i64) -> Result<()> {
    db.run("DELETE FROM tracked_posts WHERE post = ?", [post])
        .map(drop)
}

/// Has a clock that waited for the post `older` wait for `newer`, which replaces it.
pub(super) fn pass_clock_on(db: &Connection, older: i64, newer: i64) -> Result<()> {
    let sql = "UPDATE tracked_posts SET starts_clock = 1
               WHERE post = ?2 AND (SELECT starts_clock FROM tracked_posts WHERE post = ?1)";
    db.run(sql, (older, newer)).map(drop)
}

pub(super) fn delivered(
    cx: &Context,
    id: i64,
    place: &Place,
    message: &Message,
    receipt: &Receipt,
) -> Result<()> {
    if place.platform == Platform::Console {
        return Ok(());
    }
    let board = message.board.as_ref();
    let shrunk = board
        .filter(|board| board.shrinks)
        .map(|board| match board.news.is_empty() {
            true => Json(message.text.first_line()),
            false => Json(board.news.clone()),
        });
    let sql = "UPDATE tracked_posts SET delivered = ?, message = ?, thread = ?, own_thread = ?,
                                        text = coalesce(text, ?) WHERE post = ?";
    let (thread, own_thread) = (&place.address.thread, &receipt.thread);
    cx.db.run(
        sql,
        (cx.now, &receipt.message, thread, own_thread, shrunk, id),
    )?;
    let Some((board, game)) = board.zip(message.game) else {
        return Ok(());
    };
    if board.starts_clock {
        cx.web.changed(Subject::Game(game));
    }
    end_turn(cx.db, game, place.id, id)
}

/// Asks for an edit of the posts about `game`'s position that came before the post `newer`.
pub(super) fn end_turn(db: &Connection, game: GameId, place: PlaceId, newer: i64) -> Result<()> {
    let sql = "UPDATE tracked_posts SET edits = 1 WHERE topic = ? AND place = ? AND post < ?";
    db.run(sql, (Topic::Turn(game).to_string(), place, newer))
        .map(drop)
}

/// Asks for an edit of each post on `topic`, which is made once that has been delivered.
pub(in crate::runtime) fn edit(db: &Connection, topic: Topic, edit: &Edit) -> Result<()> {
    let sql = "UPDATE tracked_posts SET edits = edits + 1, text = coalesce(?, text), buttons = ?
               WHERE topic = ?";
    let (text, buttons) = (edit.text.as_ref().map(Json), Json(&edit.buttons));
    db.run(sql, (text, buttons, topic.to_string())).map(drop)
}

/// Drops the words of the edits that wait in `game`, since they name its players.
pub(super) fn forget_texts(db: &Connection, game: GameId) -> Result<()> {
    let topics = [Topic::Turn(game), Topic::Game(game)].map(|topic| topic.to_string());
    db.run(
        "UPDATE tracked_posts SET text = NULL WHERE topic IN (?, ?) AND text IS NOT NULL",
        topics,
    )
    .map(drop)
}

/// When the last board that starts a clock of `game` in `place` was queued, and when delivered.
pub fn clock_board(
    db: &Connection,
    game: GameId,
    place: PlaceId,
) -> Result<Option<(Moment, Option<Moment>)>> {
    let sql = "SELECT queued, delivered FROM tracked_posts
               WHERE topic = ? AND place = ? AND starts_clock ORDER BY post DESC LIMIT 1";
    db.maybe(sql, (Topic::Turn(game).to_string(), place), tuple)
}

/// When a post about the position of `game` was last delivered to `place`.
pub fn last_turn_post(db: &Connection, game: GameId, place: PlaceId) -> Result<Option<Moment>> {
    let sql = "SELECT max(delivered) FROM tracked_posts WHERE topic = ? AND place = ?";
    db.one(sql, (Topic::Turn(game).to_string(), place), value)
}

/// The edits that wait for one delivered post.
#[derive(Clone, Copy)]
pub(super) struct DueEdit {
    post: i64,
    edits: i64,
}

impl DueEdit {
    /// The next in `place`, and what to send if its post can be edited. One that archives a thread
    /// comes last, since nothing in that can be edited afterwards.
    pub fn first_in(
        db: &Connection,
        place: PlaceId,
    ) -> Result<Option<(Self, Option<EditDelivery>)>> {
        let sql = "SELECT post, edits, message, thread, own_thread, text, buttons
                   FROM tracked_posts WHERE place = ? AND edits AND delivered IS NOT NULL
                   ORDER BY own_thread IS NOT NULL, post LIMIT 1";
        let Some(row) = db.maybe(sql, [place], tuple)? else {
            return Ok(None);
        };
        let (post, edits, message, thread, own_thread, text, Json(buttons)) = row;
        let (place, text) = (
            Place::load(db, place)?,
            Option::map(text, |Json(text)| text),
        );
        let delivery = Option::map(message, |message| EditDelivery {
            to: Destination::within(&place, thread),
            message,
            // Only a post's final edit replaces its text, so nothing more will come to its thread.
            archive: Option::filter(own_thread, |_| text.is_some()),
            edit: Edit { text, buttons },
        });
        Ok(Some((Self { post, edits }, delivery)))
    }

    /// Does nothing if another edit has been asked for meanwhile. A post that still has buttons
    /// stays tracked.
    pub fn finish(self, db: &Connection) -> Result<()> {
        let sql = "DELETE FROM tracked_posts
                   WHERE post = ? AND edits = ? AND (buttons = '[]' OR message IS NULL)";
        db.run(sql, (self.post, self.edits))?;
        let sql = "UPDATE tracked_posts SET edits = 0, text = NULL WHERE post = ? AND edits = ?";
        db.run(sql, (self.post, self.edits)).map(drop)
    }
}

//! No engine help on a game between people that is still running.
//!
//! Games are matched by position, so a transposition or a doctored move counter changes nothing.
//! Only games that the asker plays or can see count: a refusal would give any other away.

use sha2::{Digest, Sha256};

use super::StoredGame;
use crate::chess::{Color, Line, Move, Position};
use crate::db::{Sql, tuple, value};
use crate::protocol::{Code, GameId, Message, Result, Text, text};
use crate::runtime::{Call, Context};

/// Before this ply a position is anybody's opening.
const FIRST_PLY: usize = 8;
/// A line that merely passes through a game's position helps with it only if the game was there
/// within this many plies.
const RECENT: usize = 4;
/// How far back from its end a line is looked at, when only its end is analysed.
const TAIL: usize = 10;
/// In a game continued from another, this many of the last inherited plies are guarded too.
const MOST_INHERITED: usize = 200;

/// Refuses to have an engine look at the whole of `line`.
pub fn ensure_no_help(cx: &Context, call: &Call, line: &Line) -> Result<()> {
    ensure_none_in(cx, call, line, line.moves().len())
}

/// Refuses to have an engine look at the position in which `line` ends.
pub fn ensure_no_help_at(cx: &Context, call: &Call, line: &Line) -> Result<()> {
    ensure_none_in(cx, call, line, TAIL)
}

/// Refuses a move at `stored` that would have the computer answer the very position in which a
/// guarded game stands.
pub fn ensure_not_relayed(
    cx: &Context,
    call: &Call,
    stored: &StoredGame,
    played: Move,
) -> Result<()> {
    if stored.computer.is_none() {
        return Ok(());
    }
    let reached = stored.game.line.position().after(played);
    ensure_unguarded(cx, call, &reached, Some(0), |which| {
        text!(
            "That would have the computer answer the very position in which {} stands. Play \
             something else, or wait until that game has moved on.",
            which
        )
    })
}

fn ensure_none_in(cx: &Context, call: &Call, line: &Line, plies: usize) -> Result<()> {
    let earlier = line.steps().rev().take(plies);
    let earlier = earlier.map(|(position, _)| (position, Some(RECENT)));
    for (position, within) in [(line.position(), None)].into_iter().chain(earlier) {
        ensure_unguarded(cx, call, position, within, |which| {
            text!(
                "No engine help on a game between people while it runs, and that has a position \
                 from {}. Ask again once it is over.",
                which
            )
        })?;
    }
    Ok(())
}

/// Refuses if a guarded game has stood at `position`: ever, or `within` its last plies. `cause`
/// is given the words for that game.
fn ensure_unguarded(
    cx: &Context,
    call: &Call,
    position: &Position,
    within: Option<usize>,
    cause: impl Fn(Text) -> Text,
) -> Result<()> {
    // What somebody can see from a channel they can see still when they ask from elsewhere.
    let sql = "SELECT game, EXISTS (
                   SELECT 1 FROM accounts CROSS JOIN visits ON visits.account = accounts.id
                   WHERE accounts.player = ?3 AND visits.community = places.community
                     AND (open OR kind != 'thread' AND visits.channel = places.channel)
               ) AS has_visited
               FROM guarded_positions AS seen CROSS JOIN seats USING (game)
               JOIN places ON places.id = place
               WHERE seen.key = ?1
                 AND (?2 IS NULL OR
                      ply + ?2 >= (SELECT max(ply) FROM guarded_positions WHERE game = seen.game))
                 AND (seats.player = ?3 OR places.community = ?4 OR has_visited)";
    let params = (key(position), within, call.player.id, call.place.community);
    for (id, has_visited) in cx.db.all(sql, params, tuple::<(GameId, bool)>)? {
        let stored = StoredGame::load(cx, id)?;
        let which = match stored.may_be_seen_by(call) {
            true => text!("game {} ({})", id, stored.title()),
            false if has_visited => text!("a game elsewhere"),
            false => continue,
        };
        let message = Message::from(cause(which)).secret_if(stored.is_secret_for(call));
        return Err(Code::NotAllowed.because(message));
    }
    Ok(())
}

/// Brings a game's guarded positions up to date.
pub(super) fn guard(cx: &Context, stored: &StoredGame) -> Result<()> {
    if stored.computer.is_some() {
        return Ok(());
    }
    let (id, line) = (stored.id, &stored.game.line);
    let plies = line.moves().len();
    let first = FIRST_PLY.saturating_sub(plies_before(line.start()));
    let sql = "SELECT max(ply) FROM guarded_positions WHERE game = ?";
    let last: Option<usize> = cx.db.one(sql, [id], value)?;
    if last > Some(plies) {
        let sql = "DELETE FROM guarded_positions WHERE game = ? AND ply > ?";
        cx.db.run(sql, (id, plies))?;
    }
    let known = last.map_or(first.max(plies.saturating_sub(MOST_INHERITED)), |last| {
        last + 1
    });
    let positions = line.steps().map(|(position, _)| position);
    for (ply, position) in positions.chain([line.position()]).enumerate().skip(known) {
        let sql = "INSERT INTO guarded_positions (game, ply, key) VALUES (?, ?, ?)";
        cx.db.run(sql, (id, ply, key(position)))?;
    }
    Ok(())
}

pub(super) fn release(cx: &Context, id: GameId) -> Result<()> {
    let sql = "DELETE FROM guarded_positions WHERE game = ?";
    cx.db.run(sql, [id])?;
    Ok(())
}

/// The plies that led to `position`, going by its move number.
fn plies_before(position: &Position) -> usize {
    let moves = position.move_number().saturating_sub(1) as usize;
    moves.saturating_mul(2) + usize::from(position.turn() == Color::Black)
}

/// A hash of the pieces and the side to move. It is stored, so it must never change.
fn key(position: &Position) -> i64 {
    let fen = position.fen();
    let digest = Sha256::digest(fen.split(' ').take(2).collect::<String>());
    i64::from_be_bytes(std::array::from_fn(|index| digest[index]))
}

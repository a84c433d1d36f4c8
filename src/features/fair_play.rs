//! No engine help on a game between people that is still running.
//!
//! Games are matched by position, so a transposition or a doctored move counter changes nothing.
//! Only games that the asker plays or can see count: a refusal would give any other away.

use sha2::{Digest, Sha256};

use super::play::Table;
use crate::chess::{Color, Line, Move, Position};
use crate::db::{Sql, tuple, value};
use crate::protocol::{Code, Error, GameId, Message, Outcome, Result, Text, text};
use crate::runtime::{Call, Context, Feature};

pub const FEATURE: Feature = Feature {
    after_move: Some(guard),
    after_end: Some(release),
    ..Feature::NONE
};

/// Before this ply a position is anybody's opening.
const FIRST_PLY: usize = 8;
/// A line that merely passes through a game's position helps with it only if the game was there
/// within this many plies.
const RECENT: usize = 4;
/// How far back from its end a line is looked at, when only its end is analysed.
const TAIL: usize = 10;

/// Refuses to have an engine look at the whole of `line`.
pub fn ensure_no_help(cx: &Context, call: &Call, line: &Line) -> Result<()> {
    ensure_none_in(cx, call, line, line.moves().len())
}

/// Refuses to have an engine look at the position in which `line` ends.
pub fn ensure_no_help_at(cx: &Context, call: &Call, line: &Line) -> Result<()> {
    ensure_none_in(cx, call, line, TAIL)
}

/// Refuses a move against the computer that would have it answer the very position that the
/// caller has to answer in a game of their own.
pub fn ensure_not_relayed(cx: &Context, call: &Call, line: &Line, played: Move) -> Result<()> {
    let sql = "SELECT game FROM guarded_positions AS seen JOIN seats USING (game)
               JOIN games ON id = game AND turn = color
               WHERE key = ? AND player = ?
                 AND ply = (SELECT max(ply) FROM guarded_positions WHERE game = seen.game)";
    let reached = key(&line.position().after(played));
    let Some(id) = cx.db.maybe(sql, (reached, call.player.id), value)? else {
        return Ok(());
    };
    let cause = text!(
        "That would have the computer answer the very position that you must answer in game {}. \
         Move there first, or play something else here.",
        id
    );
    let secret = Table::load(cx, id)?.is_secret_for(call);
    Err(Code::NotAllowed.because(Message::from(cause).secret_if(secret)))
}

fn ensure_none_in(cx: &Context, call: &Call, line: &Line, plies: usize) -> Result<()> {
    let earlier = line.steps().rev().take(plies);
    let earlier = earlier.map(|(position, _)| (position, Some(RECENT)));
    for (position, within) in [(line.position(), None)].into_iter().chain(earlier) {
        if let Some(refusal) = objection(cx, call, position, within)? {
            return Err(refusal);
        }
    }
    Ok(())
}

/// The refusal, if a guarded game has stood at `position`: ever, or `within` its last plies.
fn objection(
    cx: &Context,
    call: &Call,
    position: &Position,
    within: Option<usize>,
) -> Result<Option<Error>> {
    // Whoever has played in a community can see its open channels, wherever they are asking from.
    let sql = "SELECT game, open AND community IN
                   (SELECT community FROM seats JOIN places ON id = place WHERE player = ?3)
                   AS is_member
               FROM guarded_positions AS seen JOIN seats USING (game) JOIN places ON id = place
               WHERE key = ?1
                 AND (?2 IS NULL OR
                      ply + ?2 >= (SELECT max(ply) FROM guarded_positions WHERE game = seen.game))
                 AND (player = ?3 OR community = ?4 OR is_member)";
    let params = (key(position), within, call.player.id, call.place.community);
    for (id, is_member) in cx.db.all(sql, params, tuple::<(GameId, Option<bool>)>)? {
        let table = Table::load(cx, id)?;
        let which = match (table.may_be_seen_by(call), is_member) {
            (true, _) => text!("game {} ({})", id, table.title()),
            (false, Some(true)) => Text::from("a game"),
            (false, _) => continue,
        };
        let cause = text!(
            "No engine help on a game between people while it runs, and that has a position from \
             {}. Ask again once it is over.",
            which
        );
        let message = Message::from(cause).secret_if(table.is_secret_for(call));
        return Ok(Some(Code::NotAllowed.because(message)));
    }
    Ok(None)
}

/// Brings a game's guarded positions up to date.
fn guard(cx: &Context, id: GameId) -> Result<Outcome> {
    let table = Table::load(cx, id)?;
    let line = &table.game.line;
    let plies = line.moves().len();
    let first = FIRST_PLY.saturating_sub(plies_before(line.start()));
    let sql = "DELETE FROM guarded_positions WHERE game = ? AND ply > ?";
    cx.db.run(sql, (id, plies))?;
    if table.computer.is_some() || plies < first {
        return Ok(Outcome::default());
    }
    let sql = "SELECT coalesce(max(ply) + 1, ?) FROM guarded_positions WHERE game = ?";
    let known = cx.db.one(sql, (first, id), value)?;
    let positions = line.steps().map(|(position, _)| position);
    for (ply, position) in positions.chain([line.position()]).enumerate().skip(known) {
        let sql = "INSERT INTO guarded_positions (game, ply, key) VALUES (?, ?, ?)";
        cx.db.run(sql, (id, ply, key(position)))?;
    }
    Ok(Outcome::default())
}

fn release(cx: &Context, id: GameId) -> Result<Outcome> {
    let sql = "DELETE FROM guarded_positions WHERE game = ?";
    cx.db.run(sql, [id])?;
    Ok(Outcome::default())
}

/// The plies that led to `position`, going by its move number.
fn plies_before(position: &Position) -> usize {
    let moves = position.move_number().saturating_sub(1) as usize;
    moves.saturating_mul(2) + usize::from(position.turn() == Color::Black)
}

/// Stands for the pieces and the side to move. It is stored, so it must never change.
fn key(position: &Position) -> i64 {
    let fen = position.fen();
    let digest = Sha256::digest(fen.split(' ').take(2).collect::<String>());
    i64::from_be_bytes(std::array::from_fn(|index| digest[index]))
}

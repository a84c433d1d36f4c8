//! No engine help on a game between people that is still running.
//!
//! Games are matched by their pieces and the side to move, so a transposition or a doctored move
//! counter changes nothing. Named openings and a game's first plies are anybody's.

use std::collections::{HashMap, HashSet};

use sha2::{Digest, Sha256};

use super::StoredGame;
use crate::chess::{Color, Line, Move, Position, Variant};
use crate::club::openings;
use crate::db::{Sql, tuple, value};
use crate::protocol::{Code, GameId, Message, Result, Text, text};
use crate::runtime::{Call, Context};

/// From the usual start, the positions after up to this many plies are never guarded.
const OPENING_PLIES: usize = 7;
/// How many plies past a player's own game its positions are guarded.
const AHEAD: usize = 2;

/// Refuses to have an engine look at the whole of `line`.
pub fn ensure_no_help(cx: &Context, call: &Call, line: &Line) -> Result<()> {
    let earlier = line.steps().map(|(position, _)| position);
    let positions = Vec::from_iter(earlier.chain([line.position()]));
    ensure_unguarded(cx, call, &positions, no_help)
}

/// Refuses to have an engine look at the position in which `line` ends.
pub fn ensure_no_help_at(cx: &Context, call: &Call, line: &Line) -> Result<()> {
    ensure_unguarded(cx, call, &[line.position()], no_help)
}

fn no_help(which: Text) -> Text {
    text!(
        "No engine help on your own game while it runs, and that has the position of {}, or one \
         just after it. Ask again once that game has gone past it.",
        which
    )
}

/// Refuses a move at `stored` that would have the computer answer a guarded position.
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
    ensure_unguarded(cx, call, &[&reached], |which| {
        text!(
            "That would have the computer answer the position of {}, or one just after it. \
             Play something else, or wait until that game has gone past it.",
            which
        )
    })
}

/// Refuses if one of the caller's games stands at or just before any of `positions`. `cause` is
/// given the words for that game.
fn ensure_unguarded(
    cx: &Context,
    call: &Call,
    positions: &[&Position],
    cause: impl Fn(Text) -> Text,
) -> Result<()> {
    // Many games may stand alike, and a line may repeat itself.
    let (mut games, mut seen) = (own_games(cx, call)?, HashSet::new());
    games.retain(|&(_, present, unguarded)| seen.insert((present.key(), unguarded)));
    let positions = HashMap::<_, _>::from_iter(positions.iter().map(|&it| (it.key(), it)));
    for (id, present, unguarded) in games {
        for position in positions.values() {
            let is_near = (unguarded..=AHEAD).any(|plies| leads_to(&present, position, plies));
            if is_near && !openings::is_named(cx.db, position)? {
                let stored = StoredGame::load(cx, id)?;
                let which = text!("game {} ({})", id, stored.title());
                let message = Message::from(cause(which)).secret_if(stored.is_secret_for(call));
                return Err(Code::NotAllowed.because(message));
            }
        }
    }
    Ok(())
}

/// The caller's running games against people, each with its position and [`unguarded_plies`].
/// Among them are those in which they could vote.
fn own_games(cx: &Context, call: &Call) -> Result<Vec<(GameId, Position, usize)>> {
    let sql = "WITH own (game, color) AS (
                   SELECT game, color FROM seats WHERE player = ?1 AND running = 1
                   UNION
                   SELECT game, color FROM places CROSS JOIN seats ON place = places.id AND running = 1
                   JOIN players ON players.id = player
                   WHERE running_seats > 0 AND account IS NULL AND level IS NULL
                     AND (open OR channel = ?2)
                     AND community IN (SELECT ?3 UNION SELECT community FROM accounts
                                       JOIN members ON account = accounts.id WHERE player = ?1))
               SELECT own.game, variant, fen, coalesce(unguarded, 0)
               FROM own CROSS JOIN games ON games.id = own.game
               JOIN seats AS theirs ON theirs.game = own.game AND theirs.color != own.color
               JOIN players ON players.id = theirs.player
               LEFT JOIN present_positions AS present ON present.game = own.game
               WHERE level IS NULL";
    let params = (
        call.player.id,
        &call.place.address.channel,
        call.place.community,
    );
    let rows = cx
        .db
        .all(sql, params, tuple::<(_, Variant, Option<String>, _)>)?;
    let mut games = Vec::new();
    for (id, variant, fen, unguarded) in rows {
        if let Some((position, _)) = fen.and_then(|fen| Position::from_fen(&fen, variant).ok()) {
            games.push((id, position, unguarded));
        } else if let Some(stored) = StoredGame::unless_damaged(cx, id)? {
            let line = &stored.game.line;
            games.push((id, *line.position(), unguarded_plies(line)));
        }
    }
    Ok(games)
}

/// Whether exactly `plies` legal moves lead from one position to the other.
fn leads_to(from: &Position, to: &Position, plies: usize) -> bool {
    let (before, after) = (from.board(), to.board());
    let left = |color: Color| before.by_color(color) & !after.by_color(color);
    // A move takes at most two men off their squares, as castling and a capture do.
    let is_in_reach = (left(Color::White) | left(Color::Black)).len() <= 2 * plies;
    match plies {
        _ if !is_in_reach || (from.turn() == to.turn()) != plies.is_multiple_of(2) => false,
        0 => before == after,
        _ => (from.legal_moves().into_iter())
            .filter(|next| next.castling().is_some() || left(from.turn()).contains(next.from))
            .any(|next| leads_to(&from.after(next), to, plies - 1)),
    }
}

/// How many plies past the end of `line` the first guarded position lies.
fn unguarded_plies(line: &Line) -> usize {
    match *line.start() == Position::start() {
        true => (OPENING_PLIES + 1).saturating_sub(line.moves().len()),
        false => 0,
    }
}

/// Whether a running game that passes `counts` stands at `position`, which is past its opening.
pub fn is_present(
    cx: &Context,
    position: &Position,
    counts: impl Fn(&StoredGame) -> Result<bool>,
) -> Result<bool> {
    let sql = "SELECT game FROM present_positions WHERE key = ?";
    for id in cx.db.all(sql, [key(position)], value)? {
        if let Some(stored) = StoredGame::unless_damaged(cx, id)?
            && counts(&stored)?
        {
            return Ok(!openings::is_named(cx.db, position)?);
        }
    }
    Ok(false)
}

/// Records where a game stands.
pub(super) fn guard(cx: &Context, stored: &StoredGame) -> Result<()> {
    if stored.computer.is_none() {
        let (position, unguarded) = (
            stored.game.line.position(),
            unguarded_plies(&stored.game.line),
        );
        let key = (unguarded == 0).then(|| key(position));
        let sql = "REPLACE INTO present_positions VALUES (?, ?, ?, ?)";
        cx.db
            .run(sql, (stored.id, key, position.fen(), unguarded))?;
    }
    Ok(())
}

pub(super) fn release(cx: &Context, id: GameId) -> Result<()> {
    cx.db
        .run("DELETE FROM present_positions WHERE game = ?", [id])?;
    Ok(())
}

/// A hash of the pieces and the side to move. It is stored, so it must never change.
fn key(position: &Position) -> i64 {
    let fen = position.fen();
    let digest = Sha256::digest(fen.split(' ').take(2).collect::<String>());
    i64::from_be_bytes(std::array::from_fn(|index| digest[index]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::position;

    #[test]
    fn every_position_one_or_two_plies_on_is_found_and_none_further() {
        let start = position("r3k2r/pPppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1P1BBPPP/R3K2R b KQkq a3");
        let next = |from: Position| from.legal_moves().into_iter().map(move |it| from.after(it));
        for first in next(start) {
            assert!(leads_to(&start, &first, 1), "{}", first.fen());
            for second in next(first) {
                assert!(leads_to(&start, &second, 2), "{}", second.fen());
            }
        }
        let third = Line::new(start).followed_by("a8b8 a1b1 h8g8").unwrap();
        assert!((0..=AHEAD).all(|plies| !leads_to(&start, third.position(), plies)));
    }
}
